/** The non-blocking reads whose bytes have yet to land. A write that follows such a read must send its bytes. */
import type { Pending } from "../session/pending.ts";
import { CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_QUEUE_PROPERTIES } from "../wire/generated/constants.ts";
import type { CLCommandQueue } from "./handles.ts";
import type { Layout } from "./layout.ts";

export interface PendingRead {
  layout: Layout;
  queue: CLCommandQueue;
  callNumber: number;
  landed: Pending<void>;
  /** False if its bytes can land only when the thread is back in its event loop. */
  heardWhileBlocking: boolean;
}

/** The reads into one memory, by where they lie. A C program has all of its thousands in one heap. */
class ReadsByPlace {
  /** For each power of two, the reads that are about that long, by the block of that length in which they start. */
  private readonly byLength = new Map<number, Map<number, Set<PendingRead>>>();

  add(read: PendingRead): void {
    const [start, end] = read.layout.bounds;
    const length = 2 ** Math.ceil(Math.log2(end - start + 1));
    const block = Math.floor(start / length);
    const blocks = this.byLength.get(length) ?? new Map<number, Set<PendingRead>>();
    const reads = blocks.get(block) ?? new Set();
    this.byLength.set(length, blocks.set(block, reads.add(read)));
    read.landed.listen(() => reads.delete(read) && reads.size === 0 && blocks.delete(block));
  }

  /** Gives all the reads that overlap the range, and perhaps some that only lie near it. */
  *near([start, end]: [number, number]): Iterable<PendingRead> {
    for (const [length, blocks] of this.byLength) {
      const [first, last] = [Math.floor(start / length) - 1, Math.floor(end / length)];
      if (last - first > blocks.size) for (const reads of blocks.values()) yield* reads;
      else for (let block = first; block <= last; block++) yield* blocks.get(block) ?? [];
    }
  }
}

export class PendingReads {
  private readonly byMemory = new WeakMap<object, ReadsByPlace>();

  add(read: PendingRead): void {
    for (const memory of read.layout.memories) {
      const reads = this.byMemory.get(memory) ?? new ReadsByPlace();
      this.byMemory.set(memory, reads);
      reads.add(read);
    }
  }

  /** The reads into `layout` that a command on `queue` may be ordered after. */
  feeding(layout: Layout, queue: CLCommandQueue): PendingRead[] {
    const found: PendingRead[] = [];
    for (const memory of layout.memories) {
      for (const read of this.byMemory.get(memory)?.near(layout.bounds) ?? []) {
        const inOrder = !((queue.facts.get(CL_QUEUE_PROPERTIES) as number) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        const follows = (read.queue === queue && inOrder) || queue.lastDependency > read.callNumber;
        if (follows && read.layout.overlaps(layout)) found.push(read);
      }
    }
    return found;
  }
}
