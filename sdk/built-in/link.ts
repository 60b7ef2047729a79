/** A client's link to a session's thread. It has one lane, which can block wherever threads can share memory. */
import { closedError } from "../../client/session/errors.ts";
import { type Advice, CannotBlock, type Lane, type Link, type LinkEvents } from "../../client/session/link.ts";
import { FramePoster, type PostedFrame } from "../../client/threads/frame-poster.ts";
import { Mailbox } from "../../client/threads/mailbox.ts";
import { mailboxLane } from "../../client/threads/mailbox-lane.ts";
import { type FrameHandler, isFinalReply, wantsReply } from "../../client/wire/frames.ts";
import type { CloseName } from "../../client/wire/news.ts";
import { type Channel, ENDED, type OnChannel } from "./messages.ts";
import { keepAlive, letWorkersFetch, relaysForWorkers } from "./platform.ts";

const BLOCKING_SECONDS = 120;
const NOT_ISOLATED =
  'this page is not: serve it with "Cross-Origin-Opener-Policy: same-origin" and "Cross-Origin-Embedder-Policy: require-corp", or put the package\'s pagecl-isolate.js beside it and start with await isolate()';
const BUILD_LATER =
  "this browser cannot build a program while the page's own thread blocks; use cl.async, give the build a callback, or build in a Worker";

const ADVICE: Advice = {
  noDriver: "the built-in devices have no device of that index",
  noDevice: "the built-in devices have none of that index",
  noGpu: "",
  blockLonger: "install PageCL, whose limits can be raised",
  cannotBlock: "a call can block on the built-in devices only if the page is cross-origin isolated",
};

export interface Threads {
  /** Resolves when they all run, or have ended. */
  started: Promise<void>;
  /** False while a blocking call would keep them from starting. */
  mayBlock(): boolean;
  end(): void;
}

export class BuiltInLink implements Link {
  readonly advice = ADVICE;
  /** The session's thread has made the first frame, which configures the session. */
  readonly firstSeq = 2;
  readonly stripes = null;
  readonly noBlockingBuilds = relaysForWorkers() ? BUILD_LATER : undefined;
  readonly port: Lane;
  readonly shared: Lane | null;
  readonly reason: string;
  readonly settled: Promise<void>;
  private readonly bitmaps = new Map<number, PromiseWithResolvers<ImageBitmap>>();
  private unanswered = 0;
  private isAnnounced = false;
  private hasEnded = false;

  constructor(
    private readonly events: LinkEvents,
    private readonly channel: Channel,
    private readonly threads: Threads,
  ) {
    const lane = channel.mailbox ? this.byMailbox(channel.mailbox) : this.byMessages();
    const send: FrameHandler = (text, data) => {
      if (wantsReply(text)) this.expect(1);
      lane.send(text, data);
    };
    this.port = { ...lane, send };
    this.shared = channel.mailbox && this.port;
    this.reason = channel.mailbox
      ? ""
      : globalThis.crossOriginIsolated
        ? "this browser has no SharedArrayBuffer"
        : NOT_ISOLATED;
    this.expect(1);
    this.settled = threads.started.then(() => this.expect(-1));
    queueMicrotask(() => this.announce());
  }

  remind(): void {}

  takeBitmap(id: number): Promise<ImageBitmap> {
    return this.bitmapOf(id).promise.finally(() => this.bitmaps.delete(id));
  }

  close(): void {
    this.end("PAGECL_SESSION_LOST", "the session was closed");
  }

  end(name: CloseName, message: string): void {
    if (this.hasEnded) return;
    this.hasEnded = true;
    this.channel.port.close();
    this.threads.end();
    for (const { promise, reject } of this.bitmaps.values()) {
      promise.catch(() => {});
      reject(closedError(name, message));
    }
    this.events.closed(name, message);
  }

  private bitmapOf(id: number): PromiseWithResolvers<ImageBitmap> {
    const bitmap = this.bitmaps.get(id) ?? Promise.withResolvers();
    this.bitmaps.set(id, bitmap);
    return bitmap;
  }

  private listen(onOther: (data: PostedFrame) => void): void {
    this.channel.port.onmessage = ({ data }: MessageEvent<OnChannel>) =>
      typeof data !== "string" && data.type === "bitmap"
        ? this.bitmapOf(data.id).resolve(data.bitmap)
        : onOther(data as PostedFrame);
  }

  private announce(): void {
    if (this.isAnnounced || this.hasEnded) return;
    this.isAnnounced = true;
    this.events.ready({ type: "ready", blockingSeconds: BLOCKING_SECONDS });
  }

  /** Node.js stays alive for as long as a reply is awaited. */
  private expect(replies: number): void {
    this.unanswered += replies;
    keepAlive(this.channel.port, this.unanswered > 0);
  }

  private readonly receive: FrameHandler = (text, data) => {
    if (isFinalReply(text)) this.expect(-1);
    if (text.startsWith(ENDED)) this.end("PAGECL_SESSION_LOST", JSON.parse(text).ended);
    else if (!this.hasEnded) this.events.frame(text, data);
  };

  private byMessages(): Lane {
    const { port } = this.channel;
    const poster = new FramePoster((posted, transfer) => port.postMessage(posted, transfer));
    this.listen((data) => poster.open(data, this.receive));
    return { send: poster.send };
  }

  private byMailbox(memory: SharedArrayBuffer): Lane {
    const silence = (isClosed: boolean): void =>
      void (isClosed && this.end("PAGECL_SESSION_LOST", "the page ended the session"));
    const lane = mailboxLane(new Mailbox(memory, "page"), { frame: this.receive, silence, linger: letWorkersFetch });
    this.listen(lane.poll);
    const requireCanBlock = (): void => {
      if (!this.threads.mayBlock()) throw new CannotBlock("the built-in devices are starting; await cl.ready() first");
    };
    const block = (): void => {
      requireCanBlock();
      // A first call that blocks comes ahead of the microtask that says that the session is ready.
      if (this.isAnnounced) lane.block();
      else this.announce();
    };
    return { ...lane, block, requireCanBlock };
  }
}
