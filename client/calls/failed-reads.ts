/**
 * The non-blocking reads of one queue whose bytes did not reach the page's array. Nobody waits for such a read, so each
 * later wait on the queue reports it, until the page has been told. Calls are named by `Client.callNumber`.
 */
import type { CLError } from "../session/errors.ts";

export class FailedReads {
  private list: { error: CLError; call: number; toldAt: number }[] = [];
  private openWaits = 0;

  add(error: CLError, call: number): void {
    this.list.push({ error, call, toldAt: Number.POSITIVE_INFINITY });
  }

  beginWait(): void {
    if (this.openWaits++ > 0 || this.list.length === 0) return;
    this.list = this.list.filter(({ toldAt }) => toldAt === Number.POSITIVE_INFINITY);
  }

  /** Returns the failure that the wait must report, if any. */
  endWait(wait: number): CLError | undefined {
    this.openWaits--;
    return this.list.find(({ call, toldAt }) => call < wait && wait <= toldAt)?.error;
  }

  /** The call numbered `wait` has reported a failure to the page. That counts for every failed read before it. */
  noteTold(wait: number, now: number): void {
    for (const read of this.list) if (read.call < wait) read.toldAt = Math.min(read.toldAt, now);
  }
}
