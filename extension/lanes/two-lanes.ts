/** What a page's link and a Worker's have in common: they start on the port, and then take the shared file or do without. */

import type { Lane } from "../../client/session/link.ts";
import { ADVICE } from "./advice.ts";
import { FILE_ACCESS_IS_SLOW } from "./polling.ts";
import type { StripeRequests } from "./stripes/sharing.ts";

export class TwoLanes {
  readonly advice = ADVICE;
  readonly framesAreSlow = FILE_ACCESS_IS_SLOW;
  shared: Lane | null = null;
  stripes: StripeRequests | null = null;
  private readonly settling = Promise.withResolvers<void>();
  readonly settled = this.settling.promise;

  constructor(public reason: string) {}

  protected settleOnFile(lane: Lane, stripes: StripeRequests): void {
    this.shared = lane;
    this.stripes = stripes;
    this.reason = "";
    this.settling.resolve();
  }

  protected settleOnPort(reason: string): void {
    this.shared = null;
    this.reason = reason;
    this.settling.resolve();
  }
}
