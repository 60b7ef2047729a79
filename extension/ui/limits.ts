/** The host's limits as the options page shows them. The host stores bytes, and people think in MiB. */
import type { LimitName } from "../background/envelope.ts";

export interface Limit {
  name: LimitName;
  label: string;
  unit: "MiB" | "s" | "";
  /** The host's default and its largest allowed value, both in `unit`. */
  initial: number;
  most: number;
}

const MIB = 2 ** 20;
const BYTES = { unit: "MiB", most: 2 ** 30 } as const;
const COUNT = { unit: "", most: 2 ** 32 } as const;
const SECONDS = { unit: "s", most: 1e9 } as const;

export const LIMITS: Limit[] = [
  { ...BYTES, name: "memoryBytes", label: "Buffers and images of a session", initial: 32768 },
  { ...COUNT, name: "objects", label: "Objects of a session", initial: 2 ** 20 },
  { ...BYTES, name: "sourceBytes", label: "Source text of a program", initial: 16 },
  { ...COUNT, name: "queuedCommands", label: "Queued commands of a session", initial: 2 ** 20 },
  { ...COUNT, name: "sessionsPerOrigin", label: "Sessions of a site", initial: 32, most: 65536 },
  { ...SECONDS, name: "blockingSeconds", label: "Longest that a blocking call may freeze a tab", initial: 120 },
  { ...SECONDS, name: "waitSeconds", label: "Longest wait for a kernel or a build", initial: 900 },
  { ...BYTES, name: "cacheBytes", label: "Compiled kernels kept for a site", initial: 512 },
];

export function withUnit({ unit }: Limit, value: number): string {
  return `${value.toLocaleString("en")} ${unit}`.trim();
}

/** The value to store for what the user has typed. Throws if the host would refuse that value. */
export function toStored(limit: Limit, typed: number): number {
  const isSize = limit.unit === "MiB";
  const stored = isSize ? Math.round(typed * MIB) : typed;
  if (Number.isInteger(stored) && stored >= 1 && typed <= limit.most) return stored;
  const range = isSize ? "a number above 0, up to" : "a whole number from 1 to";
  throw new Error(`“${limit.label}” must be ${range} ${withUnit(limit, limit.most)}. Nothing was saved.`);
}

/** The shortest number that stands for the stored value. */
export function toShown({ unit }: Limit, stored: number): number {
  if (unit !== "MiB") return stored;
  for (let decimals = 0; ; decimals++) {
    const shown = Number((stored / MIB).toFixed(decimals));
    if (Math.round(shown * MIB) === stored) return shown;
  }
}
