/** What a page and its file Worker post to each other. */
import type { PostedFrame } from "../../client/threads/frame-poster.ts";

export type ToFileWorker =
  | { type: "create"; nonce: string; mailbox: SharedArrayBuffer | null }
  /** The host has mapped the file. */
  | { type: "start" }
  | { type: "close" }
  | PostedFrame;

export type FromFileWorker =
  | { type: "created" }
  | { type: "failed"; reason: string }
  /** The mailbox has frames. */
  | { type: "mail" }
  | PostedFrame;
