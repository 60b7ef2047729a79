/** The memory and processor time of a browser's processes. */
import { readdirSync } from "node:fs";
import { descendantsOf, hostProcesses, memoryOf, procText } from "../tools/processes.ts";

export interface Processes {
  host: number[];
  browser: number[];
}

export function processesUnder(root: number): Processes {
  const host = Object.values(hostProcesses(root)).flat();
  return { host, browser: [root, ...descendantsOf(root)].filter((pid) => !host.includes(pid)) };
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function residentMiB(pids: number[]): number {
  return sum(pids.map((pid) => memoryOf(pid, "VmRSS") || 0)) / 2 ** 20;
}

function threadsOf(pid: number): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map(Number);
  } catch {
    return [];
  }
}

/** Starts counting, and returns a function that gives the milliseconds of processor time used since. */
export function watchProcessorTime(pids: number[]): () => number {
  const byThread = () => {
    const threads = pids.flatMap(threadsOf);
    return new Map(threads.map((id) => [id, Number(procText(id, `task/${id}/schedstat`).split(" ")[0]) / 1e6]));
  };
  const before = byThread();
  return () => sum([...byThread()].map(([id, time]) => Math.max(0, time - (before.get(id) ?? 0))));
}
