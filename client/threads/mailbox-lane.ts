/** A lane through a mailbox, for a thread that may block on it. */
import type { Lane } from "../session/link.ts";
import type { FrameHandler } from "../wire/frames.ts";
import type { Mailbox } from "./mailbox.ts";
import { RingEnd } from "./ring-end.ts";

const BLOCK_MS = 250;
const PATIENCE_MS = 10;

export interface MailboxEvents {
  frame: FrameHandler;
  /** A blocking wait has heard nothing for a while, or has found the mailbox closed. */
  silence(isClosed: boolean): void;
  /** A page that blocks calls this between its looks, once the reply is slow to come. Frames may be delivered in it. */
  linger?(): void;
}

/** The peer posts a message when the mailbox has a listener. Its handler must call the lane's `poll`. */
export function mailboxLane(mailbox: Mailbox, events: MailboxEvents): Required<Omit<Lane, "requireCanBlock">> {
  // A page's own thread may not sleep, so it spins.
  const maySleep = !("document" in globalThis);
  let isClosed = false;
  const end = new RingEnd(mailbox.rings, events.frame, () => {
    isClosed = true;
  });
  let retry: ReturnType<typeof setTimeout> | undefined;
  const retryIfBackedUp = (): void => {
    if (!end.backedUp) return;
    clearTimeout(retry);
    retry = setTimeout(poll, 1);
  };
  const poll = (): boolean => {
    mailbox.listening = true;
    const moved = end.poll();
    if (moved) mailbox.ring();
    retryIfBackedUp();
    return moved;
  };
  mailbox.listening = true;
  return {
    poll,
    send(text, data) {
      end.send(text, data);
      mailbox.ring();
      retryIfBackedUp();
    },
    block() {
      mailbox.listening = false;
      const { rung } = mailbox;
      const start = performance.now();
      let moved = false;
      for (let waited = 0; waited < BLOCK_MS; waited = performance.now() - start) {
        moved = end.poll() || mailbox.rung !== rung;
        if (moved || isClosed) break;
        if (maySleep) mailbox.sleep(rung, end.backedUp ? 1 : BLOCK_MS);
        else if (waited > PATIENCE_MS) events.linger?.();
      }
      if (moved) mailbox.ring();
      if (!poll() && !moved) events.silence(isClosed);
    },
  };
}
