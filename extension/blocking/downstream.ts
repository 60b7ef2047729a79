/** Numbers one session's messages for the page, and gets them to its content script even while that is blocked. */

import type { Down } from "../wire/bridge.ts";
import type { Control, ToContent } from "../wire/runtime-port.ts";

export abstract class Downstream {
  protected count = 0;

  constructor(private readonly port: chrome.runtime.Port) {}

  abstract push(message: Down): void;
  abstract control(message: Control): void;
  /** The content script has every message up to this number. */
  abstract acknowledge(seen: number): void;
  /** The bytes that the page has yet to take. */
  abstract get backlogBytes(): number;
  abstract dispose(): void;

  protected post(message: ToContent): void {
    try {
      this.port.postMessage(message);
    } catch {
      // The page has gone, and the port's onDisconnect follows.
    }
  }
}
