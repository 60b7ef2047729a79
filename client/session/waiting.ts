/** Waiting: blocks the thread on a lane until a condition holds, within the user's limit on time. */

import { PAGECL_CANNOT_BLOCK } from "../wire/generated/constants.ts";
import { CLError } from "./errors.ts";
import { CannotBlock, type Lane } from "./link.ts";

export interface Waitable {
  /** Sends what can be sent, and returns the lane on which the next news will come. */
  advance(): Lane;
  /** A count that rises with each reply. */
  progress(): number;
  /** Why no lane can block. */
  reason(): string;
}

export class Waiting {
  blocking = false;

  constructor(
    private readonly session: Waitable,
    private readonly now: () => number = Date.now,
  ) {}

  /** Throws unless `lane` can block now. A call checks this before it sends anything, so it can be made again. */
  requireCanBlock(lane: Lane): void {
    this.onLane(lane, () => lane.requireCanBlock?.());
  }

  /** Returns false if no reply has come for `patienceMs`. */
  until(isDone: () => boolean, patienceMs: () => number): boolean {
    this.blocking = true;
    try {
      let [seen, since] = [this.session.progress(), this.now()];
      for (let lane = this.session.advance(); !isDone(); lane = this.session.advance()) {
        if (seen !== this.session.progress()) [seen, since] = [this.session.progress(), this.now()];
        else if (this.now() - since > patienceMs()) return false;
        this.onLane(lane, lane.block);
      }
      return true;
    } finally {
      this.blocking = false;
    }
  }

  private onLane(lane: Lane, action: (() => void) | undefined): void {
    try {
      if (!lane.block) throw new CannotBlock(`${this.session.reason()}; use cl.async`);
      action?.();
    } catch (error) {
      throw error instanceof CannotBlock ? new CLError(PAGECL_CANNOT_BLOCK, error.message, { fatal: true }) : error;
    }
  }
}
