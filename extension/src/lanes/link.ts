/** What a session needs of its way to the host. */
import type { CloseName, Ready, Waiting } from "../wire/bridge.ts";
import type { FrameHandler } from "../wire/frames.ts";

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
  frame: FrameHandler;
  closed(name: CloseName, message: string): void;
}

/** How a stripe is made known to the host. */
export interface StripeSharing {
  readonly nonce: string;
  /** Resolves to whether the host has found the file of that stripe. */
  share(stripe: number): Promise<boolean>;
}

export interface Link {
  /** Null until the shared file is in use. */
  readonly stripes: StripeSharing | null;
  /** Works from `ready` on. */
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
  /** Must lead to `closed` at once. */
  close(): void;
}

/** A link reports nothing before its constructor has returned. `machine` is as in `Open`. */
export type Connector = (events: LinkEvents, check: boolean, machine?: string) => Link;

/** This page or Worker has no way to block. */
export class CannotBlock extends Error {}
