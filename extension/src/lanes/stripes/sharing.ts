/** Matches the host's answers to the requests that it look for a stripe's file. */
import type { Up } from "../../wire/bridge.ts";
import type { StripeSharing } from "../link.ts";

export class StripeRequests implements StripeSharing {
  private readonly waiting = new Map<number, (ok: boolean) => void>();

  constructor(
    readonly nonce: string,
    private readonly send: (message: Up) => void,
  ) {}

  share(stripe: number): Promise<boolean> {
    this.send({ type: "share", stripe });
    return new Promise((resolve) => this.waiting.set(stripe, resolve));
  }

  answer(stripe: number, ok: boolean): void {
    this.waiting.get(stripe)?.(ok);
    this.waiting.delete(stripe);
  }
}
