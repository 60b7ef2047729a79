/** What /proc says about processes that a test started. */
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

function statOf(pid: number | string): string[] | undefined {
  try {
    const text = readFileSync(`/proc/${pid}/stat`, "utf8");
    return text.slice(text.lastIndexOf(")") + 2).split(" ");
  } catch {
    return undefined;
  }
}

export function isRunning(pid: number): boolean {
  return !["Z", "X"].includes(statOf(pid)?.[0] ?? "X");
}

export function childrenOf(parent: number): number[] {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return pids.filter((pid) => Number(statOf(pid)?.[1]) === parent).map(Number);
}

export function descendantsOf(parent: number): number[] {
  return childrenOf(parent).flatMap((child) => [child, ...descendantsOf(child)]);
}

/** `VmRSS` is the resident memory now, and `VmHWM` the most that it has been. */
export function memoryOf(pid: number, field: "VmRSS" | "VmHWM"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) * 1024;
}

export async function until(what: string, holds: () => boolean, seconds = 60): Promise<void> {
  for (const deadline = Date.now() + seconds * 1000; !holds(); await sleep(2)) {
    if (Date.now() > deadline) throw new Error(`Waited ${seconds} s in vain until ${what}.`);
  }
}

export function allEnded(pids: number[], seconds?: number): Promise<void> {
  return until(`${pids.join(", ")} ended`, () => !pids.some(isRunning), seconds);
}
