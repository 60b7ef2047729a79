/** The session thread's end of a channel, with a mailbox or without. */
import { FramePoster } from "../../../client/threads/frame-poster.ts";
import { Mailbox } from "../../../client/threads/mailbox.ts";
import { Fifo } from "../../../client/wire/fifo.ts";
import { BytesPayload, copyOf, type FrameHandler, type Payload } from "../../../client/wire/frames.ts";
import type { Channel, OnChannel } from "../messages.ts";

/** Returns false to leave the frame for later. */
type Take = (text: string, data: Payload) => boolean;

export interface Carrier {
  send: FrameHandler;
  /** Offers the frames that have come, and sends those that had no room. Returns whether anything moved. */
  exchange(): boolean;
  /** Sleeps until the client has done something since the last `exchange`. Returns false after `ms` without that. */
  sleep?(ms: number): boolean;
  /** Like `sleep`, but it returns at once, and `onFrame` is called later. */
  watch?(): void;
}

/** Frames that wait their turn, each with a copy of its data. */
class Backlog {
  private readonly frames = new Fifo<[string, Payload]>();

  constructor(private readonly take: Take) {}

  readonly add: FrameHandler = (text, data) => {
    if (this.frames.first || !this.take(text, data)) this.frames.push([text, new BytesPayload(copyOf(data))]);
  };

  /** Returns whether any frame was taken. */
  drain(): boolean {
    const { first } = this.frames;
    while (this.frames.first && this.take(...this.frames.first)) this.frames.shift();
    return first !== this.frames.first;
  }
}

function byMailbox(port: MessagePort, mailbox: Mailbox, take: Take, onFrame: () => void): Carrier {
  let rung = 0;
  let watched: number | undefined;
  const unsent = new Backlog((text, data) => {
    if (!mailbox.rings.trySend(text, data)) return false;
    mailbox.ring();
    if (mailbox.takeListener()) port.postMessage({ type: "mail" } satisfies OnChannel);
    return true;
  });
  return {
    send: unsent.add,
    exchange() {
      rung = mailbox.rung;
      const sent = unsent.drain();
      return mailbox.rings.receive(take) || sent;
    },
    sleep(ms) {
      mailbox.sleep(rung, ms);
      return mailbox.rung !== rung;
    },
    watch() {
      if (watched !== rung) void mailbox.whenRung(rung).then(onFrame);
      watched = rung;
    },
  };
}

function byMessages(port: MessagePort, take: Take, onFrame: () => void): Carrier {
  const poster = new FramePoster((posted, transfer) => port.postMessage(posted, transfer));
  const unread = new Backlog(take);
  port.onmessage = ({ data }) => {
    poster.open(data, unread.add);
    onFrame();
  };
  return { send: poster.send, exchange: () => unread.drain() };
}

/** `onFrame` is called for each frame that comes as a message, and after `watch`. */
export function carrierOf({ port, mailbox }: Channel, take: Take, onFrame: () => void): Carrier {
  return mailbox ? byMailbox(port, new Mailbox(mailbox, "host"), take, onFrame) : byMessages(port, take, onFrame);
}
