/** What /proc says of the processes that a launched browser has started. */
import { readdirSync, readFileSync } from "node:fs";

function describe(pid) {
  try {
    const status = readFileSync(`/proc/${pid}/status`, "utf8");
    const field = (name) => new RegExp(`^${name}:\\s*(\\S+)`, "m").exec(status)?.[1];
    if (field("State") === "Z") return undefined;
    return { pid, parent: Number(field("PPid")), name: field("Name"), memory: Number(field("RssAnon")) * 1024 };
  } catch {
    return undefined;
  }
}

export function isAlive(pid) {
  return describe(pid) !== undefined;
}

export function descendants(root) {
  const all = readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) && describe(Number(name))) || []);
  const under = (pid) => all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...under(child.pid)]);
  return under(root);
}

/** The ids of the browser's supervisors, and of their workers. */
export function hostProcesses(browserPid) {
  const all = descendants(browserPid);
  const hosts = all.filter(({ name }) => name === "pagecl").map(({ pid }) => pid);
  const workers = all.filter(({ parent }) => hosts.includes(parent)).map(({ pid }) => pid);
  return { supervisors: hosts.filter((pid) => !workers.includes(pid)), workers };
}
