/** What a link tells a session about its start and its end, and the list of machines that a session can run on. */
import type { PlatformReport } from "./frames.ts";

/** The user has agreed, and the machine has yet to answer. */
export interface Waiting {
  type: "waiting";
  machine: string;
  state: "connecting" | "queued";
}

/** The host takes frames from now on. */
export interface Ready {
  type: "ready";
  blockingSeconds: number;
  /** Sentences about the drivers that did not load. */
  driverFaults?: string[];
  machine?: string;
}

export type CloseName =
  | "PAGECL_SESSION_LOST"
  | "PAGECL_NOT_ALLOWED"
  | "PAGECL_HOST_MISSING"
  | "PAGECL_VERSION_MISMATCH"
  | "PAGECL_UNCONFINED"
  | "PAGECL_LIMIT"
  | "PAGECL_NO_CHECKER";

/** The last message of a session. */
export interface Closed {
  type: "closed";
  name: CloseName;
  message: string;
}

/** A machine that the site may use, or with the name "", this computer. */
export interface ListedMachine {
  name: string;
  default?: boolean;
  /** True if the client should open a session there to learn its devices, which is so unless that would start a job. */
  ask: boolean;
  /** The platforms that the machine's last session had. */
  platforms?: PlatformReport[] | null;
}

export function isMachineName(name: unknown): name is string {
  return typeof name === "string" && /^[a-z\d][\w.-]{0,63}$/i.test(name);
}
