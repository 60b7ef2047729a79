/**
 * Opens a session's stripes, asks the host to find each stripe's file, and matches the host's answers to the stripes.
 */
import type { Up } from "../../wire/bridge.ts";
import { FileStripe } from "./stripe.ts";

export class StripeRequests {
  private opened = 0;
  private readonly waiting = new Map<number, (ok: boolean) => void>();

  constructor(
    private readonly nonce: string,
    private readonly send: (message: Up) => void,
  ) {}

  open(): FileStripe {
    const number = ++this.opened;
    return new FileStripe(`${this.nonce}-${number}.`, () => this.share(number));
  }

  private share(stripe: number): Promise<boolean> {
    this.send({ type: "share", stripe });
    return new Promise((resolve) => this.waiting.set(stripe, resolve));
  }

  answer(stripe: number, ok: boolean): void {
    this.waiting.get(stripe)?.(ok);
    this.waiting.delete(stripe);
  }
}
