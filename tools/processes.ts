/** What /proc says about the processes that a test or a benchmark has started. */
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** A process can end at any moment, and its files are then empty. */
export function procText(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

function describe(pid: number): { pid: number; name: string; parent: number } | undefined {
  const [, name, parent] = /^\d+ \((.*)\) [^ZX] (\d+)/s.exec(procText(pid, "stat")) ?? [];
  return name === undefined ? undefined : { pid, name, parent: Number(parent) };
}

export function isRunning(pid: number): boolean {
  return describe(pid) !== undefined;
}

function running(): NonNullable<ReturnType<typeof describe>>[] {
  return readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) && describe(Number(name))) || []);
}

export function childrenOf(pid: number, all = running()): number[] {
  return all.filter(({ parent }) => parent === pid).map((child) => child.pid);
}

export function descendantsOf(pid: number, all = running()): number[] {
  return childrenOf(pid, all).flatMap((child) => [child, ...descendantsOf(child, all)]);
}

/** The ids of a browser's supervisors, and of their workers. */
export function hostProcesses(browser: number): { supervisors: number[]; workers: number[] } {
  const all = running();
  const hosts = descendantsOf(browser, all).filter((pid) => describe(pid)?.name === "pagecl");
  const workers = hosts.flatMap((pid) => childrenOf(pid, all));
  return { supervisors: hosts.filter((pid) => !workers.includes(pid)), workers };
}

/**
 * In bytes: the resident memory now, the most that it has been, or the part of it that no file backs. It is NaN for a
 * process that has ended, so that no bound holds for one.
 */
export function memoryOf(pid: number, field: "VmRSS" | "VmHWM" | "RssAnon"): number {
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(procText(pid, "status"))?.[1]) * 1024;
}

export async function until(what: string, holds: () => boolean, seconds = 60): Promise<void> {
  for (const deadline = Date.now() + seconds * 1000; !holds(); await sleep(2)) {
    if (Date.now() > deadline) throw new Error(`Waited ${seconds} s in vain until ${what}.`);
  }
}

export function allEnded(pids: number[], seconds?: number): Promise<void> {
  return until(`${pids.join(", ")} ended`, () => !pids.some(isRunning), seconds);
}
