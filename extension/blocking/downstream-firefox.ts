/**
 * Firefox delivers port messages to a page during a synchronous request. So that a blocked page need not spin, the
 * background delays the answer to such a request until it has posted a message.
 */

import type { Down } from "../wire/bridge.ts";
import { type Control, WAIT_URL } from "../wire/runtime-port.ts";
import { Downstream } from "./downstream.ts";

const LONGEST_DELAY_MS = 1000;

const streams = new Set<FirefoxDownstream>();

async function holdRequest({ url }: { url: string }): Promise<{ redirectUrl: string }> {
  const { pathname, searchParams } = new URL(url);
  const stream = [...streams].find(({ token }) => `/${token}` === pathname);
  const ms = Math.min(Number(searchParams.get("ms")), LONGEST_DELAY_MS);
  await stream?.nextMessage(Number(searchParams.get("seen")), ms);
  return { redirectUrl: chrome.runtime.getURL("not-yet.txt") };
}

/** Only Firefox lets a listener return a Promise, so Chromium's types refuse it. */
const listener = holdRequest as unknown as () => undefined;

export class FirefoxDownstream extends Downstream {
  token: string | undefined;
  readonly backlogBytes = 0;
  private wake = () => {};

  constructor(port: chrome.runtime.Port) {
    super(port);
    // A listener slows every request a little, so there is one only while a page computes.
    if (streams.size === 0) {
      chrome.webRequest.onBeforeRequest.addListener(listener, { urls: [`${WAIT_URL}*`] }, ["blocking"]);
    }
    streams.add(this);
  }

  push(message: Down): void {
    this.post({ number: ++this.count, message });
    this.wake();
  }

  control(message: Control): void {
    if (message.type === "wait") this.token = message.token;
  }

  acknowledge(): void {}

  /** Resolves once a message after number `seen` has been posted, or after `ms`. */
  nextMessage(seen: number, ms: number): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
      if (seen < this.count) resolve();
      else setTimeout(resolve, ms);
    });
  }

  dispose(): void {
    this.wake();
    streams.delete(this);
    if (streams.size === 0) chrome.webRequest.onBeforeRequest.removeListener(listener);
  }
}
