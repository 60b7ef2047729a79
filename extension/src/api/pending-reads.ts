/** The non-blocking reads whose bytes have yet to land. A write that waits for one must send those bytes, not the old. */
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

export class PendingReads {
  private readonly byMemory = new WeakMap<object, Set<PendingRead>>();

  add(read: PendingRead): void {
    for (const memory of read.layout.memories) {
      const reads = this.byMemory.get(memory) ?? new Set();
      this.byMemory.set(memory, reads.add(read));
      read.landed.listen(() => reads.delete(read));
    }
  }

  /** The reads into `layout` that a command on `queue` may be ordered after. */
  feeding(layout: Layout, queue: CLCommandQueue): PendingRead[] {
    const found: PendingRead[] = [];
    for (const memory of layout.memories) {
      for (const read of this.byMemory.get(memory) ?? []) {
        const inOrder = !((queue.facts.get(CL_QUEUE_PROPERTIES) as number) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
        const follows = (read.queue === queue && inOrder) || queue.lastDependency > read.callNumber;
        if (follows && read.layout.overlaps(layout)) found.push(read);
      }
    }
    return found;
  }
}
