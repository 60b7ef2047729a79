/** The messages between the background and the host, as protocol/PROTOCOL.md gives them. */

import type { Closed, PortFrame } from "../wire/bridge.ts";

export type Decision = "once" | "always" | "never";
export type Lane = "auto" | "port";
export type Inject = "everywhere" | "allowed";
export type Access = "allow" | "deny" | "off";

/** An origin, and the origin of the top-level page that it is shown in. */
export interface Place {
  origin: string;
  top: string;
}

export interface Site extends Place {
  access: Access;
  isolate: boolean;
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
  /** An older host has neither of these. */
  inject?: Inject;
  cpuAsGpu?: boolean;
}

export interface SettingsReply {
  type: "settings";
  protocol: number;
  version: string;
  path: string;
  settings: Settings;
  error: string;
}

export type SettingsRequest =
  | { type: "getSettings" }
  | { type: "setSite"; origin: string; top?: string; access: Access | "ask"; isolate?: boolean }
  | {
      type: "setOptions";
      lane?: Lane;
      inject?: Inject;
      cpuAsGpu?: boolean;
      limits?: Partial<Record<LimitName, number>>;
    };

export type ToHost =
  | ({ type: "hello"; protocol: number; once: boolean; check: boolean } & Place)
  | { type: "answer"; decision: Decision }
  | PortFrame
  | { type: "share"; stripe?: number }
  | (SettingsRequest & { protocol: number });

export type FromHost =
  | { type: "consent" }
  | { type: "ready"; protocol: number; nonce: string; lane: Lane; blockingSeconds: number; driverFaults?: string[] }
  | { type: "frame"; text: string; data?: string }
  | { type: "shared"; ok: boolean; reason: string; stripe?: number }
  | { type: "status"; devices: string[]; memoryBytes: number; busy?: boolean }
  | SettingsReply
  | Closed;
