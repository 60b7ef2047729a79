/**
 * What the page's script and the content script say to each other. Each message is the JSON text in the `detail` of a
 * CustomEvent on `bridge()`, so it is delivered synchronously. The page can forge any of the upward ones.
 */
import type * as News from "../../client/wire/news.ts";

export const UP_EVENT = "pagecl:up";
export const DOWN_EVENT = "pagecl:down";

/**
 * An event target that the page's script and the content script both see. `document.open()` removes the listeners of
 * the window, but not of this.
 */
export function bridge(): EventTarget {
  return document.fonts;
}

/** A frame on the port: JSON text, and its data as base64. */
export interface PortFrame {
  type: "frame";
  text: string;
  data: string;
}

/** Starts a session. */
export interface Open {
  type: "open";
  /** Asks for the checking driver. */
  check: boolean;
  /** "" is this computer. Without it, the session runs on the site's default machine. */
  machine?: string;
  /** Asks for `machines` in place of a session. */
  survey?: boolean;
  /** The content script adds what the site's storage holds. */
  cacheMark?: string;
}

/** The extension adds what the page needs to set up the shared file. */
export interface Ready extends News.Ready {
  nonce: string;
  lane: "auto" | "port";
  /** The site has a new kernel cache, and the content script stores this. */
  cacheMark?: string;
}

export type Up =
  | Open
  | PortFrame
  /** The shared file exists and starts with the nonce: the host may look for it. `stripe` names a stripe's file. */
  | { type: "share"; stripe?: number }
  /** A blocking call threw because the user has not answered yet, so the prompt should offer to reload. */
  | { type: "blocked" }
  /** The page has asked again while the user has not answered, so the prompt should come forward. */
  | { type: "remind" }
  /** Answered at once by `cannotBlock`, if a `wait` would be. */
  | { type: "canBlock" }
  /** Blocks until a downward message of this channel has been dispatched, or for about `ms`. */
  | { type: "wait"; ms: number }
  | { type: "close" };

export type Down =
  /** The user is being asked. `ready` or `closed` follows. */
  | { type: "consent" }
  | News.Waiting
  | Ready
  /** The answer to a `survey`. `closed` follows. */
  | { type: "machines"; machines: News.ListedMachine[] }
  | PortFrame
  /** The user has raised a limit. */
  | { type: "limits"; blockingSeconds: number }
  /** The answer to `share`; `reason` says why not. */
  | { type: "shared"; ok: boolean; reason: string; stripe?: number }
  /** The answer to a `wait` that this page cannot do. The session goes on. */
  | { type: "cannotBlock"; message: string }
  | News.Closed;

/** A channel is one session. The page numbers its channels, and never reuses a number. */
export type OnChannel<Message> = Message & { channel: number };
