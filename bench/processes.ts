/** The memory and processor time of a browser's processes, from /proc. */
import { readdirSync, readFileSync } from "node:fs";

export interface Processes {
  host: number[];
  browser: number[];
}

/** A process can end at any moment, and then counts for nothing. */
function orElse<Value>(read: () => Value, gone: Value): Value {
  try {
    return read();
  } catch {
    return gone;
  }
}

function text(pid: number, file: string): string {
  return orElse(() => readFileSync(`/proc/${pid}/${file}`, "utf8"), "");
}

export function processesUnder(root: number): Processes {
  const living = readdirSync("/proc")
    .map((name) => /^(\d+) \((.*)\) [^Z] (\d+)/s.exec(text(Number(name), "stat")))
    .filter((match) => match !== null)
    .map(([, pid, name, parent]) => ({ pid: Number(pid), name, parent: Number(parent) }));
  const found: Processes = { host: [], browser: [] };
  const visit = (pid: number, inHost: boolean) => {
    found[inHost ? "host" : "browser"].push(pid);
    for (const child of living) if (child.parent === pid) visit(child.pid, inHost || child.name === "pagecl");
  };
  visit(root, false);
  return found;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function residentMiB(pids: number[]): number {
  return sum(pids.map((pid) => Number(/VmRSS:\s*(\d+)/.exec(text(pid, "status"))?.[1] ?? 0))) / 1024;
}

/** Starts counting, and returns a function that gives the milliseconds of processor time used since. */
export function watchProcessorTime(pids: number[]): () => number {
  const byThread = () => {
    const threads = pids.flatMap((pid) => orElse(() => readdirSync(`/proc/${pid}/task`), []).map(Number));
    return new Map(threads.map((id) => [id, Number(text(id, `task/${id}/schedstat`).split(" ")[0]) / 1e6]));
  };
  const before = byThread();
  return () => sum([...byThread()].map(([id, time]) => Math.max(0, time - (before.get(id) ?? 0))));
}
