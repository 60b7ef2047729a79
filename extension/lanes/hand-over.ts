/** The page's half of a Worker's session: it holds the port, and passes the Worker's messages along. */

import type { WorkerSession, WorkerSessionOptions } from "../../client/session/surroundings.ts";
import { Mailbox } from "../../client/threads/mailbox.ts";
import { RingEnd } from "../../client/threads/ring-end.ts";
import { type Alive, onTerminate, onUnlock } from "../../client/threads/worker-life.ts";
import type { Reply } from "../../client/wire/frames.ts";
import type { Closed } from "../../client/wire/news.ts";
import { payloadOf } from "../wire/base64.ts";
import type { Down, Ready, Up } from "../wire/bridge.ts";
import { openChannel } from "./channel.ts";
import { sweep } from "./shared-file.ts";

/** What the Worker is posted, under the key `pagecl`. */
export interface HandOver {
  /** A module whose default export takes this object and resolves to `cl`. */
  url: string;
  port: MessagePort;
  mailbox: SharedArrayBuffer | null;
  ready: Ready;
  check: boolean;
}

export type ToWorker = Down | { type: "mail" };

export type FromWorker = Up | Alive;

/** Sends the port's frames through a mailbox, so that the Worker can block for them. */
function mailer(memory: SharedArrayBuffer, post: (message: ToWorker) => void): (message: Down) => void {
  const mailbox = new Mailbox(memory, "host");
  const end = new RingEnd(
    mailbox.rings,
    () => {},
    () => {},
  );
  let retry: ReturnType<typeof setTimeout> | undefined;
  const announce = (): void => {
    end.poll();
    mailbox.ring();
    if (mailbox.takeListener()) post({ type: "mail" });
    clearTimeout(retry);
    if (end.backedUp) retry = setTimeout(announce, 1);
  };
  return (message) => {
    if (message.type === "frame") {
      end.send(message.text, payloadOf(message));
      announce();
      return;
    }
    if (message.type === "closed") {
      end.stop();
      mailbox.close();
    }
    post(message);
  };
}

/** Resolves once the user has agreed and the Worker has been posted its session. Rejects with `Closed`. */
export function handOver(
  worker: Worker | MessagePort,
  url: string,
  options: WorkerSessionOptions,
): Promise<WorkerSession> {
  const started = Promise.withResolvers<WorkerSession>();
  const readings: PromiseWithResolvers<Reply>[] = [];
  const { port1, port2 } = new MessageChannel();
  const mailbox = Mailbox.allocate();
  const post = (message: ToWorker): void => port1.postMessage(message);
  const forward = mailbox ? mailer(mailbox, post) : post;
  let closed: Closed | undefined;

  const close = (): void => send({ type: "close" });
  const sendFrame = (text: string): void => send({ type: "frame", text, data: "" });
  const readMeter = (): Promise<Reply> => {
    if (closed) return Promise.reject(closed);
    const reading = Promise.withResolvers<Reply>();
    readings.push(reading);
    sendFrame('{"ask":true,"seq":0,"calls":[["readMeter"]]}');
    return reading.promise;
  };
  const send = openChannel((message) => {
    if (message.type === "waiting" || message.type === "ready") options.progress(message);
    if (message.type === "ready") {
      sendFrame(`{"seq":1,"calls":[["configure",${options.meter},${options.device}]]}`);
      const pagecl: HandOver = { url, port: port2, mailbox, ready: message, check: options.check };
      worker.postMessage({ pagecl }, [port2]);
      started.resolve({ readMeter, close });
    } else if (message.type === "frame" && message.text.startsWith('{"seq":0,')) {
      readings.shift()?.resolve(JSON.parse(message.text));
    } else {
      forward(message);
    }
    if (message.type !== "closed") return;
    closed = message;
    options.onEnd(message);
    for (const waiter of [started, ...readings]) waiter.reject(message);
    // A Worker that was terminated cannot remove its file, and the browser takes a moment to unlock it.
    setTimeout(sweep, 3000);
  });
  port1.onmessage = ({ data }: MessageEvent<FromWorker>) => {
    if (data.type === "alive") onUnlock(data, close);
    if (data.type === "frame" || data.type === "share" || data.type === "close") send(data);
  };
  send({ type: "open", check: options.check, machine: options.machine });
  options.signal?.addEventListener("abort", close);
  onTerminate(worker, close);
  return started.promise;
}
