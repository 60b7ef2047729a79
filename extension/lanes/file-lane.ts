/** The shared file, as a page's own thread reaches it: through the file Worker. */

import type { Lane } from "../../client/session/link.ts";
import { FramePoster } from "../../client/threads/frame-poster.ts";
import { Mailbox } from "../../client/threads/mailbox.ts";
import { mailboxLane } from "../../client/threads/mailbox-lane.ts";
import { type FrameHandler, wantsReply } from "../../client/wire/frames.ts";
import type { FromFileWorker, ToFileWorker } from "./file-worker-messages.ts";
import { wakefulness } from "./polling.ts";
import { startWorker } from "./start-worker.ts";

/** The bundle of file-worker.ts. */
declare const FILE_WORKER_SOURCE: string;

export interface FileLaneEvents {
  frame: FrameHandler;
  created(): void;
  started(lane: Lane): void;
  failed(reason: string): void;
  /** Lets news from the port in, such as the end of the session, while the mailbox has none. */
  lookAtPort(): void;
}

const NO_WORKER = "the page's Content-Security-Policy does not allow a blob: Worker";

export class FileLane {
  private readonly worker: Worker;
  private readonly mailbox: Mailbox | null;
  private readonly poster = new FramePoster((posted, transfer) => this.post(posted, transfer));
  private collect: (() => void) | undefined;

  /** Throws with the reason if no Worker can start. */
  constructor(
    nonce: string,
    private readonly events: FileLaneEvents,
  ) {
    try {
      this.worker = startWorker(FILE_WORKER_SOURCE);
    } catch {
      throw new Error(NO_WORKER);
    }
    const memory = Mailbox.allocate();
    this.mailbox = memory && new Mailbox(memory, "page");
    this.worker.onerror = (event) => {
      event.preventDefault();
      events.failed(event.message || NO_WORKER);
    };
    this.worker.onmessage = ({ data }: MessageEvent<FromFileWorker>) => this.receive(data);
    this.post({ type: "create", nonce, mailbox: memory });
  }

  start(): void {
    this.post({ type: "start" });
  }

  close(): void {
    this.mailbox?.close();
    this.post({ type: "close" });
  }

  private post(message: ToFileWorker, transfer: Transferable[] = []): void {
    this.worker.postMessage(message, transfer);
  }

  private receive(message: FromFileWorker): void {
    if (typeof message === "string" || message.type === "frame") this.poster.open(message, this.events.frame);
    else if (message.type === "created") this.events.created();
    else if (message.type === "failed") this.events.failed(message.reason);
    else if (this.collect) this.collect();
    else this.events.started(this.openLane());
  }

  private openLane(): Lane {
    const lane: Lane = this.mailbox ? this.mailboxLane(this.mailbox) : { send: this.poster.send };
    const stayAwake = wakefulness();
    const send: FrameHandler = (text, data) => {
      lane.send(text, data);
      if (wantsReply(text)) stayAwake();
    };
    return { ...lane, send };
  }

  private mailboxLane(mailbox: Mailbox): Lane {
    // The mailbox says only that the host has gone. The reason comes by the port.
    const lane = mailboxLane(mailbox, { frame: this.events.frame, silence: this.events.lookAtPort });
    this.collect = lane.poll;
    lane.poll();
    return lane;
  }
}
