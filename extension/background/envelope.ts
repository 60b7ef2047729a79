/** The messages between the background and the host, as protocol/PROTOCOL.md gives them. */

import type { Closed, ListedMachine, Waiting } from "../../client/wire/news.ts";
import type { PortFrame, Ready } from "../wire/bridge.ts";

/** Releases speak the same protocol if their versions agree in the first two numbers. */
export function protocolOf(version: string): number {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major * 1000 + minor;
}

export type Decision = "once" | "always" | "never";
export type Lane = "auto" | "port";
export type Inject = "everywhere" | "allowed";
export type Access = "allow" | "deny" | "off";

/** An origin, and the origin of the top-level page that it is shown in. */
export interface Place {
  origin: string;
  top: string;
  /** The other machine that a page there has named. Each needs a grant of its own. */
  machine?: string;
}

export interface Site extends Place {
  access: Access;
  isolate: boolean;
}

export interface Machine {
  name: string;
  command: string[];
  sites: (Place & { default: boolean })[];
}

export type LimitName =
  | "memoryBytes"
  | "objects"
  | "sourceBytes"
  | "queuedCommands"
  | "sessionsPerOrigin"
  | "blockingSeconds"
  | "waitSeconds"
  | "cacheBytes";

export interface Settings {
  sites: Site[];
  lane: Lane;
  limits: Record<LimitName, number>;
  inject: Inject;
  cpuAsGpu: boolean;
  machines: Machine[];
}

export interface SettingsReply {
  type: "settings";
  version: string;
  path: string;
  settings: Settings;
  error: string;
}

export type SettingsRequest =
  | { type: "getSettings" }
  | { type: "setSite"; origin: string; top?: string; access: Access | "ask"; isolate?: boolean }
  | { type: "setMachineSite"; origin: string; top: string; machine: string; allow: boolean; default: boolean }
  | {
      type: "setOptions";
      lane?: Lane;
      inject?: Inject;
      cpuAsGpu?: boolean;
      limits?: Partial<Record<LimitName, number>>;
    };

export type ToHost =
  | ({ type: "hello"; once: boolean; check: boolean; private?: boolean; cacheMark?: string } & Place)
  | ({ type: "listMachines"; once: string[] } & Place)
  | { type: "leave" }
  | { type: "answer"; decision: Decision }
  | PortFrame
  | { type: "share"; stripe?: number }
  | SettingsRequest;

export type FromHost =
  /** `command` is missing if the user has no machine of that name. */
  | { type: "consent"; machine?: string; command?: string[] }
  | Waiting
  | Ready
  | { type: "machines"; machines: ListedMachine[] }
  | { type: "frame"; text: string; data?: string }
  | { type: "limits"; blockingSeconds: number }
  | { type: "shared"; ok: boolean; reason: string; stripe?: number }
  | { type: "status"; devices: string[]; memoryBytes: number; busy?: boolean }
  | SettingsReply
  | Closed;
