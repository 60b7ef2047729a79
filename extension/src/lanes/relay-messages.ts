/** What a page and its page-side Worker post to each other. */
import type { Parcel } from "./courier.ts";

export type ToRelay =
  | { type: "create"; nonce: string; mailbox: SharedArrayBuffer | null }
  /** The host has mapped the file. */
  | { type: "start" }
  | { type: "close" }
  | Parcel;

export type FromRelay =
  | { type: "created" }
  | { type: "failed"; reason: string }
  /** The mailbox has frames. */
  | { type: "mail" }
  | Parcel;
