/** Decides which writes copy the page's array before their call returns, and bounds the memory of those copies. */
import type { Pending } from "../../session/pending.ts";
import type { Session } from "../../session/session.ts";
import { MAX_DATA } from "../../wire/frames.ts";
import type { Layout } from "../layout.ts";
import { WriteSource } from "./source.ts";

/** A loop that never awaits its large writes is made to block when the earlier ones hold this much. */
const MOST_COPIED = 128 * 1024 * 1024;
/** How long such a loop blocks for a host that makes no progress. The page has not chosen to block. */
export const UNAWAITED_PATIENCE_MS = 2000;

/** The memory of each `gpu.hostArray()`, which a page lends to a write until that has settled. */
export const HOST_ARRAYS = new WeakSet<object>();

export class Borrowing {
  /** The large write of the running call, if it has yet to take its values. */
  private untaken: WriteSource | undefined;
  /** The size of the unfinished writes that may hold copies. */
  private copied = 0;

  /** A call that `blocks` returns only when its bytes have left, so it needs no copy. */
  sourceOf(layout: Layout, blocks: boolean): WriteSource {
    const source = new WriteSource(layout, blocks || layout.memories.some((memory) => HOST_ARRAYS.has(memory)));
    if (!source.isLent && layout.size > MAX_DATA) this.untaken = source;
    return source;
  }

  count({ isLent, layout }: WriteSource, done: Pending<void>): void {
    if (isLent) return;
    this.copied += layout.size;
    done.listen(() => {
      this.copied -= layout.size;
    });
  }

  /** Runs at the end of each call. It lets replies in, so it cannot run within a handler. */
  end(session: Session | undefined): void {
    const source = this.untaken;
    this.untaken = undefined;
    if (!source || !session) return;
    if (this.copied - source.layout.size > MOST_COPIED) session.catchUp(UNAWAITED_PATIENCE_MS);
    source.takeValues(session);
  }
}
