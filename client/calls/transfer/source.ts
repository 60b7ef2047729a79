/**
 * The bytes of a write that needs several frames. Such a write takes its values before its call returns, although its
 * frames may leave much later. Copying the whole array first would add half to the write's time. So the call sends what
 * it can from the front of the array, and copies chunks from the back only while nothing can leave, until the two meet.
 */

import { CLError } from "../../session/errors.ts";
import type { Session } from "../../session/session.ts";
import { BufferPool } from "../../wire/buffer-pool.ts";
import { MAX_DATA, MAX_SHARED_DATA, pageSharesMemory } from "../../wire/frames.ts";
import { CL_OUT_OF_HOST_MEMORY } from "../../wire/generated/constants.ts";
import type { Layout } from "../layout.ts";

const CHUNK = MAX_SHARED_DATA;
/** A host that has taken no frame for this long is busy with other work. */
const PATIENCE_MS = 1;

/** A stripe's Worker can read a chunk on shared memory without a second copy. */
const pool = new BufferPool((size) => new (pageSharesMemory() ? SharedArrayBuffer : ArrayBuffer)(size));

export class WriteSource {
  /** How many bytes have been put into frames. */
  sent = 0;
  /** The parts that start before this place use no stripe. */
  stripesFrom = 0;
  /** Fills the free slots of stripes with the next parts, although their frames cannot leave yet. */
  fillSlots = (): void => {};
  /** The copies, by their place in the write divided by `CHUNK`. */
  private readonly chunks = new Map<number, Uint8Array>();
  private released = 0;
  private lastSentAt = performance.now();
  private failure: CLError | undefined;

  /** An array that `isLent` stays unchanged until the write has settled, and is never copied. */
  constructor(
    readonly layout: Layout,
    readonly isLent: boolean,
  ) {}

  /** The most bytes that a part at `at` can have. */
  roomAt(at: number): number {
    return this.isLent ? this.layout.size : CHUNK - (at % CHUNK);
  }

  /** The result is valid until the call returns to the page. */
  gather(at: number, size: number): Uint8Array {
    if (this.failure) throw this.failure;
    const start = at % CHUNK;
    return this.chunks.get(Math.floor(at / CHUNK))?.subarray(start, start + size) ?? this.layout.gather(at, size);
  }

  /** The result is valid until the part has been sent. */
  keep(at: number, size: number): Uint8Array {
    if (!this.isLent) this.copyChunk(Math.floor(at / CHUNK));
    return this.gather(at, size);
  }

  /** Gives up the copies of what has been sent. The last frame that was made must have left. */
  releaseSent(): void {
    const end = this.sent === this.layout.size ? Math.ceil(this.sent / CHUNK) : Math.floor(this.sent / CHUNK);
    for (; this.released < end; this.released++) {
      const chunk = this.chunks.get(this.released);
      if (chunk) pool.give(chunk.buffer);
      this.chunks.delete(this.released);
    }
  }

  /** Afterwards the page may change its array. */
  takeValues(session: Session): void {
    this.sendAhead(session);
    for (let index = Math.ceil(this.layout.size / CHUNK) - 1; index >= 0; index--) {
      this.sendWhileHostKeepsUp(session, index * CHUNK);
      if (session.lost || this.sent >= Math.min((index + 1) * CHUNK, this.layout.size)) return;
      this.copyChunk(index);
    }
  }

  /**
   * A page that is not isolated hears no acknowledgement during a call. But its lane makes a copy of each frame anyway,
   * so there the frames leave ahead of the window. The last one waits for the window, which paces a caller that awaits.
   * Stripes are faster than the lane, so they are left the share that they can finish while the lane carries the rest.
   */
  private sendAhead(session: Session): void {
    const { shared, framesAreSlow } = session.link;
    if (!shared || shared.poll) return;
    const { size } = this.layout;
    const hasStripes = (session.stripesFor(size, false)?.count ?? 0) > 0;
    this.stripesFrom = hasStripes ? size / (framesAreSlow ? 8 : 2) : size - MAX_DATA;
    session.sendAhead(() => this.sent < this.stripesFrom);
    if (this.sent < this.stripesFrom) this.stripesFrom = 0;
    else this.fillSlots();
  }

  /**
   * In a Worker, waiting a moment for the next acknowledgement costs less than a copy does. A page's frames pass through
   * one more thread, from which such a wait would take a core.
   */
  private sendWhileHostKeepsUp(session: Session, upTo: number): void {
    const patience = session.link.shared?.poll && !("document" in globalThis) ? PATIENCE_MS : 0;
    do {
      const { sent } = this;
      session.advance();
      if (this.sent > sent) this.lastSentAt = performance.now();
    } while (this.sent < upTo && !session.lost && performance.now() - this.lastSentAt < patience);
  }

  private copyChunk(index: number): void {
    if (this.chunks.has(index) || this.failure) return;
    const at = index * CHUNK;
    const size = Math.min(CHUNK, this.layout.size - at);
    try {
      const chunk = new Uint8Array(pool.take(CHUNK), 0, size);
      chunk.set(this.layout.gather(at, size));
      this.chunks.set(index, chunk);
    } catch {
      const detail = `the page has no room to copy ${this.layout.size} bytes; write them in parts, or from a gpu.hostArray()`;
      this.failure = new CLError(CL_OUT_OF_HOST_MEMORY, detail);
    }
  }
}
