/** One session's port to the background. The page gets each message once and in order, whether it blocks or not. */

import type { Closed } from "../../client/wire/news.ts";
import { ChromiumPoller, FirefoxPoller, type Poller } from "../blocking/pollers.ts";
import { bridge, DOWN_EVENT, type Down } from "../wire/bridge.ts";
import {
  type Control,
  EXTENSION_GONE,
  type Numbered,
  type Request,
  SESSION_PORT,
  type Stay,
  sessionLost,
  sizeOf,
  type ToBackground,
  type ToContent,
} from "../wire/runtime-port.ts";
import { storeCacheMark } from "./cache-mark.ts";

const ACK_BYTES = 1024 * 1024;
const CANNOT_BLOCK =
  "This page cannot make blocking calls here: the browser refuses synchronous requests, as it does under " +
  "`Permissions-Policy: sync-xhr=()` and while a page unloads. Use cl.async or cl.open() instead.";
const NOT_SHOWN_YET = "A prerendered page cannot make blocking calls until it is shown. Await cl.ready() first.";

/** The browser may load a page before the user has chosen to visit it. Such a page gets no session and no prompt. */
const isPrerendering = (): boolean => Reflect.get(document, "prerendering") === true;

/**
 * Firefox runs the listeners of every port during a blocking call, when the page's code must not run. A channel that
 * gets a message then is put in `deferred`, and dispatches it after the call.
 */
let waitsInProgress = 0;
const deferred = new Set<Channel>();

export class Channel {
  private port: chrome.runtime.Port | undefined;
  private readonly poller: Poller;
  private readonly inbox: Down[] = [];
  private seen = 0;
  private run = "";
  private dispatched = 0;
  private unacknowledgedBytes = 0;
  private ended = false;

  constructor(
    private readonly id: number,
    private readonly onClosed: () => void,
  ) {
    this.poller = new (FIREFOX ? FirefoxPoller : ChromiumPoller)((control) => this.send(control));
  }

  send(message: Request | Control | Stay): void {
    if (this.ended) return;
    if (isPrerendering()) {
      document.addEventListener("prerenderingchange", () => this.send(message), { once: true });
      return;
    }
    try {
      this.port ??= this.connect();
      this.port.postMessage({ ...message, seen: this.seen } satisfies ToBackground);
      this.unacknowledgedBytes = 0;
    } catch {
      this.end(sessionLost(EXTENSION_GONE));
    }
  }

  /** Blocks until a message has been dispatched, or for about `ms`. */
  wait(ms: number): void {
    if (this.refusesWhilePrerendering()) return;
    const start = performance.now();
    const before = this.dispatched;
    waitsInProgress++;
    try {
      let waited = 0;
      while (this.inbox.length === 0 && this.dispatched === before && waited <= ms) {
        for (const numbered of this.poller.poll({ waited, left: ms - waited, seen: this.seen, run: this.run }))
          this.accept(numbered);
        waited = performance.now() - start + Number.EPSILON;
      }
    } catch {
      if (chrome.runtime?.id) this.inbox.push({ type: "cannotBlock", message: CANNOT_BLOCK });
      else this.end(sessionLost(EXTENSION_GONE));
    } finally {
      waitsInProgress--;
    }
    this.dispatch();
    if (deferred.size > 0) queueMicrotask(Channel.dispatchDeferred);
  }

  checkCanBlock(): void {
    if (!this.refusesWhilePrerendering() && !this.poller.canBlock()) this.refuseToBlock(CANNOT_BLOCK);
  }

  /** Ends the session of a document that lives on, whose Workers may still be reading its shared files. */
  close(reason: Closed): void {
    if (this.port) this.send({ type: "stay" });
    this.end(reason);
  }

  end(reason: Closed): void {
    this.enqueue(reason);
    this.dispatchUnlessBlocked();
  }

  private static dispatchDeferred(): void {
    for (const channel of [...deferred]) channel.dispatchUnlessBlocked();
  }

  /** The refusal breaks the page's script. Closing the page makes the browser load it afresh if the user visits it. */
  private refusesWhilePrerendering(): boolean {
    if (!isPrerendering()) return false;
    top?.close();
    this.refuseToBlock(NOT_SHOWN_YET);
    return true;
  }

  private refuseToBlock(message: string): void {
    this.inbox.push({ type: "cannotBlock", message });
    this.dispatch();
  }

  private connect(): chrome.runtime.Port {
    const port = chrome.runtime.connect({ name: SESSION_PORT });
    port.onMessage.addListener((message: ToContent) => this.receive(message));
    port.onDisconnect.addListener(() => {
      // Chromium logs the error unless it is read.
      void chrome.runtime.lastError;
      this.end(sessionLost(EXTENSION_GONE));
    });
    return port;
  }

  private receive(message: ToContent): void {
    if (message === "probe") {
      this.poller.resume();
      return;
    }
    this.accept(message);
    if (!FIREFOX && this.unacknowledgedBytes > ACK_BYTES) this.send({ type: "ack" });
    this.dispatchUnlessBlocked();
  }

  private accept({ number, message, run = "" }: Numbered): void {
    if (number <= this.seen) return;
    this.seen = number;
    this.run = run;
    this.unacknowledgedBytes += sizeOf(message);
    if (message.type === "ready" && message.cacheMark) storeCacheMark(message.cacheMark);
    this.enqueue(message);
  }

  private enqueue(message: Down): void {
    if (this.ended) return;
    this.inbox.push(message);
    if (message.type !== "closed") return;
    this.ended = true;
    if (chrome.runtime?.id) this.port?.disconnect();
  }

  private dispatchUnlessBlocked(): void {
    if (waitsInProgress > 0) deferred.add(this);
    else this.dispatch();
  }

  private dispatch(): void {
    deferred.delete(this);
    for (let message = this.inbox.shift(); message; message = this.inbox.shift()) {
      this.dispatched++;
      if (message.type === "closed") this.onClosed();
      bridge().dispatchEvent(new CustomEvent(DOWN_EVENT, { detail: JSON.stringify({ ...message, channel: this.id }) }));
    }
  }
}
