/** What the content script and the background say to each other, on one runtime port for each channel. */

import { MAX_DATA, MAX_TEXT } from "../../client/wire/frames.ts";
import { type Closed, isMachineName } from "../../client/wire/news.ts";
import type { Down, Open, PortFrame } from "./bridge.ts";

declare global {
  /** The build sets it, and drops the other browser's code. */
  const FIREFOX: boolean;
}

export const SESSION_PORT = "session";

/**
 * The extension answers requests for this address inside the browser. The name can never resolve, and Chromium, which
 * may ask before the extension is ready, refuses port 1 without even looking the name up.
 */
export const WAIT_URL = FIREFOX ? "https://pagecl.invalid/" : "https://pagecl.invalid:1/";

/** The page's messages that the content script passes on to the background. */
export type Request = Open | PortFrame | { type: "share"; stripe?: number } | { type: "blocked" } | { type: "remind" };

/**
 * From the content script alone, as it disconnects: the document lives on, and removes its own shared files. Without
 * this, the host erases them, since a page that closes or crashes cannot be relied on to say anything.
 */
export type Stay = { type: "stay" };

export type Control =
  | { type: "ack" }
  /** The page's thread is blocked, and polls `WAIT_URL` + `token`. */
  | { type: "wait"; token: string }
  /** The answer to the background's `probe`, which arrives only when the thread is back in its event loop. */
  | { type: "resume" };

/** `seen` is the number of the last downward message that has arrived. */
export type ToBackground = (Request | Control | Stay) & { seen: number };

/** Downward messages count from 1. One may arrive both on the port and in the answer to a `wait`. */
export interface Numbered {
  number: number;
  message: Down;
  /** Chromium only: which run of the background has sent it. */
  run?: string;
}

/**
 * A one-time message from a page that has been blocked for a while. Unlike a port message, it starts the background
 * again if the browser has stopped it.
 */
export interface StillThere {
  type: "stillThere";
  run: string;
  token: string;
}

export type ToContent = Numbered | "probe";

/** The answer to a `wait`: the messages, or the `blob:` URL that holds them. */
export type WaitAnswer = Numbered[] | string;

export const EXTENSION_GONE =
  "The PageCL extension was updated, turned off or restarted. If this repeats, reload the page.";

export function closed(name: Closed["name"], message: string): Closed {
  return { type: "closed", name, message };
}

export function sessionLost(cause: string): Closed {
  return closed("PAGECL_SESSION_LOST", `${cause} Open a new session to go on.`);
}

/** Copies the known fields of a page's message, so that nothing else gets through, or says what is wrong with it. */
export function checkRequest(message: Record<string, unknown>): Request | Closed {
  const { type, text, data = "", machine } = message;
  if (type === "open" && (machine === undefined || machine === "" || isMachineName(machine))) {
    const cacheMark = typeof message.cacheMark === "string" ? message.cacheMark : "";
    return { type, check: message.check === true, machine, survey: message.survey === true, cacheMark };
  }
  if (type === "share")
    return Number.isSafeInteger(message.stripe) ? { type, stripe: message.stripe as number } : { type };
  if (type === "blocked" || type === "remind") return { type };
  if (type !== "frame" || typeof text !== "string" || typeof data !== "string") {
    return sessionLost("The page sent a message that is not part of PageCL's protocol.");
  }
  if (text.length > MAX_TEXT || data.length > Math.ceil(MAX_DATA / 3) * 4) {
    return closed("PAGECL_LIMIT", `A frame holds at most ${MAX_TEXT} bytes of text and ${MAX_DATA} bytes of data.`);
  }
  return { type, text, data };
}

/** About how many bytes a message takes as JSON. */
export function sizeOf(message: Down): number {
  return 256 + (message.type === "frame" ? message.text.length + message.data.length : 0);
}

export function randomToken(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
