/**
 * The bytes of a non-blocking read must be in place when a later wait ends, but replies are in order only within a
 * lane. So while such a read is unanswered, later questions go by its lane. A blocking call may have to take the other
 * lane, and then its reply can overtake the read.
 */
import type { Lane } from "./link.ts";
import type { Question } from "./request.ts";

export class ReadOrder {
  /** The lane of the latest non-blocking read, while any is unanswered. */
  lane: Lane | undefined;
  /** Whether a reply may come before the bytes of such a read. */
  mayBeOvertaken = false;
  private unanswered = 0;

  asked({ awaitedBy }: Question, lane: Lane): void {
    if (this.lane && this.lane !== lane) this.mayBeOvertaken = true;
    if (!awaitedBy) return;
    this.lane = lane;
    this.unanswered++;
  }

  answered({ awaitedBy }: Question): void {
    if (!awaitedBy || --this.unanswered > 0) return;
    this.lane = undefined;
    this.mayBeOvertaken = false;
  }
}
