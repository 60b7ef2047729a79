/**
 * Chooses each frame's lane. That is the shared file if there is one, unless the reply must reach a blocked thread that
 * can hear only the port.
 */

import { MAX_DATA, MAX_SHARED_DATA } from "../wire/frames.ts";
import type { Lane, Link } from "./link.ts";
import type { ReadOrder } from "./read-order.ts";
import type { Question } from "./request.ts";

export class LaneChoice {
  /** The lane that a blocking wait listens on. */
  listening: Lane;

  constructor(
    private readonly lanes: Pick<Link, "port" | "shared">,
    private readonly reads: Pick<ReadOrder, "lane">,
  ) {
    this.listening = lanes.port;
  }

  /** The lane for a reply that a blocked thread must hear. It may lack `block`, if no lane has it. */
  get forBlocking(): Lane {
    const { preferred } = this;
    return preferred.block ? preferred : this.lanes.port;
  }

  /** `question` is missing for a frame that wants no reply, or only an acknowledgement that nobody needs yet. */
  choose(question: Pick<Question, "awaitedBy" | "readBytes" | "reachesBlocked"> | undefined, blocking: boolean): Lane {
    if (!question || (question.readBytes ?? 0) > MAX_DATA) return this.lanes.shared ?? this.lanes.port;
    if (!blocking && question.awaitedBy !== "blocking" && !question.reachesBlocked) return this.preferred;
    this.listening = this.forBlocking;
    return this.listening;
  }

  /** The most bytes that the next part of a read can hold. */
  largestRead(blocking: boolean): number {
    return (blocking ? this.forBlocking : this.preferred) === this.lanes.shared ? MAX_SHARED_DATA : MAX_DATA;
  }

  private get preferred(): Lane {
    return this.reads.lane ?? this.lanes.shared ?? this.lanes.port;
  }
}
