/**
 * The seam between the client and whatever runs its calls. A `Connector` makes a `Link` for each session, and the client
 * assumes nothing else about the way to the host.
 */

import type { FrameHandler } from "../wire/frames.ts";
import type { CloseName, Ready, Waiting } from "../wire/news.ts";

export interface Lane {
  readonly send: FrameHandler;
  /** Blocks until frames have been delivered, or for a moment. A lane without it delivers only between tasks. */
  readonly block?: () => void;
  /** Delivers the frames that have come, without blocking. */
  readonly poll?: () => unknown;
  /** Throws `CannotBlock` if `block` would. */
  readonly requireCanBlock?: () => void;
}

export interface LinkEvents {
  /** The user is being asked. */
  consent(): void;
  waiting(message: Waiting): void;
  ready(message: Ready): void;
  /** The user has changed how long a call may block. */
  limits(blockingSeconds: number): void;
  frame: FrameHandler;
  closed(name: CloseName, message: string): void;
}

/** How many slots a stripe has. */
export const SLOTS = 3;

/** `staged` holds the bytes of a read that was given no array to fill. */
export type CopyEnd = (ok: boolean, staged: Uint8Array) => void;

/** Slots of memory that the host can reach, and a thread that copies between them and the page's arrays. */
export interface Stripe {
  /** Resolves to whether the host has found the slots. The host numbers stripes in the order in which it finds them. */
  readonly found: Promise<boolean>;
  readonly broken: boolean;
  readonly isCopying: boolean;
  /** Bytes that are not on shared memory have been copied when this returns. */
  write(slot: number, bytes: Uint8Array, end: CopyEnd): void;
  /** `into` must be on shared memory. Without it, `end` gets the bytes. */
  read(slot: number, size: number, into: Uint8Array | undefined, end: CopyEnd): void;
  /** Ends the copies that are done, on a thread that does not return to its event loop. */
  poll(): void;
  close(): void;
}

/** What an error tells the user to do, which depends on what runs the calls. */
export interface Advice {
  /** The whole message for a host that has no platform. */
  noDriver: string;
  /** How to learn why a host has no device. */
  noDevice: string;
  /** How to run a page on the CPU although it asks for a GPU. */
  noGpu: string;
  /** How to allow a longer blocking call. */
  blockLonger: string;
  /** Where a thread can block, for a link that has no lane with `block`. */
  cannotBlock: string;
}

export interface Link {
  readonly advice: Advice;
  /** Null while the link has no stripes to offer. */
  readonly stripes: { open(): Stripe } | null;
  /** True if a frame costs so much time that the parts of a transfer should all be as large as they can. */
  readonly framesAreSlow?: boolean;
  /** Why a build cannot end while this thread blocks, if it cannot. */
  readonly noBlockingBuilds?: string;
  /** The lane that every link has. It takes frames once the session is ready. */
  readonly port: Lane;
  /** Null until the shared file is in use. */
  readonly shared: Lane | null;
  /** Why `shared` is null. */
  readonly reason: string;
  /** Resolves when the shared file is in use or ruled out, or the session has ended. */
  readonly settled: Promise<void>;
  /** The number of the first frame. */
  readonly firstSeq: number;
  /** The page asks again while the user has not answered. `blocked` if a blocking call has thrown for that reason. */
  remind(blocked: boolean): void;
  /** The bitmap of a `draw` that has been answered. Only a link with a device that draws has this. */
  takeBitmap?(id: number): Promise<ImageBitmap>;
  /** Must lead to `closed` at once. */
  close(): void;
}

/** A link reports nothing before its constructor has returned. `machine` is "" for this computer, and missing for the site's default. */
export type Connector = (events: LinkEvents, check: boolean, machine?: string) => Link;

/** This page or Worker has no way to block. */
export class CannotBlock extends Error {}
