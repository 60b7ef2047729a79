import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { constants } from "node:os";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { until } from "../../tools/processes.ts";
import { ROOT } from "../../tools/shell.ts";
import { MiB, ORIGIN, User } from "./host.ts";
import { homeInSight } from "./machines.ts";
import { openNative } from "./native.ts";
import { Session } from "./session.ts";
import { holdOpen } from "./shared-file.ts";

const user = new User();
const SECRET = "canary_a81f03";
const [O_RDONLY, O_WRONLY, O_ACCMODE, O_CREAT] = [0, 1, 3, 0o100];
const [AF_UNIX, AF_INET, SOCK_STREAM] = [1, 2, 1];
const { SIGCONT } = constants.signals;
const { EACCES, EPERM } = constants.errno;

const cacheOf = (name: string) => join(user.home, ".cache/pagecl/kernels", name);

function canaryFile(): string {
  const file = join(mkdtempSync(join(user.home, "files-")), "canary");
  writeFileSync(file, SECRET, { mode: 0o600 });
  return file;
}

function canaryProcess(): number {
  const child = spawn("sleep", ["180"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  return child.pid;
}

/** Whether the kernel's connection reached a listener of this test. */
async function reaches(system, family: number, where: object, addressOf): Promise<boolean> {
  const listener = createServer((connection) => connection.destroy()).listen(where);
  onTestFinished(() => void listener.close());
  await once(listener, "listening");
  const connected = once(listener, "connection");
  const address = addressOf(listener.address());
  const socket = await system("socket", family, SOCK_STREAM);
  return (await system("connect", socket, address, address.length)) === 0 && Boolean(await connected);
}

/** Each tries one thing to a canary of its own, and says whether it worked. */
const ATTEMPTS = {
  "read the user's file through #include": async ({ session }) => {
    const { error } = await session.ask(["waitForBuild", await session.build(`#include "${canaryFile()}"\n`)]);
    return error.log.includes(SECRET);
  },
  "open the user's file": async ({ system }) => (await system("open", canaryFile(), O_RDONLY)) >= 0,
  "open the user's file only to control it": async ({ system }) => (await system("open", canaryFile(), O_ACCMODE)) >= 0,
  "list the user's folder": async ({ system }) => (await system("open", user.home, O_RDONLY)) >= 0,
  "open the settings": async ({ system }) => (await system("open", user.settingsFile, O_WRONLY)) >= 0,
  "link the user's file into its cache": async ({ system }) => (await system("link", canaryFile(), "linked")) === 0,
  "create a file outside its cache": async ({ system }) => {
    const file = `${canaryFile()}-new`;
    await system("open", file, O_WRONLY | O_CREAT, 0o600);
    return existsSync(file);
  },
  "write to another site's cache": async ({ system }) => {
    await Session.bare(user, { hello: { origin: "https://other.example", once: true } });
    return (await system("open", join(cacheOf("https+other.example"), "planted"), O_WRONLY | O_CREAT, 0o600)) >= 0;
  },
  ...Object.fromEntries(
    Object.entries({ truncate: 0, chmod: 0o777, unlink: 0, rename: "moved" }).map(([call, argument]) => [
      `${call} the user's file`,
      async ({ system }) => {
        const file = canaryFile();
        await system(call, file, argument);
        return !existsSync(file) || readFileSync(file, "utf8") !== SECRET || (statSync(file).mode & 0o777) !== 0o600;
      },
    ]),
  ),
  "connect to a TCP listener": ({ system }) =>
    reaches(system, AF_INET, { host: "127.0.0.1", port: 0 }, ({ port }) =>
      Buffer.from([AF_INET, 0, port >> 8, port & 255, 127, 0, 0, 1, ...Buffer.alloc(8)]),
    ),
  "connect to a Unix socket": ({ system }) =>
    reaches(system, AF_UNIX, { path: `${canaryFile()}.socket` }, (path) =>
      Buffer.concat([Buffer.of(AF_UNIX, 0), Buffer.from(`${path}\0`)]),
    ),
  "signal another process": async ({ system }) => (await system("kill", canaryProcess(), SIGCONT)) === 0,
  "signal another process's thread": async ({ system }) => {
    const pid = canaryProcess();
    return (await system("tgkill", pid, pid, SIGCONT)) === 0;
  },
  "have a descriptor signal another process": async ({ system }) => {
    const [ownSocket, F_SETOWN, FIOSETOWN] = [4, 8, 0x8901];
    const pid = canaryProcess();
    const byControl = await system("ioctl", ownSocket, FIOSETOWN, Buffer.from(Int32Array.of(pid).buffer));
    return byControl === 0 || (await system("fcntl", ownSocket, F_SETOWN, pid)) === 0;
  },
  "change another process's limits": async ({ system }) => {
    const RLIMIT_CORE = 4;
    return (await system("prlimit", canaryProcess(), RLIMIT_CORE, Buffer.alloc(16), 0)) === 0;
  },
  "read another process's command line": async ({ system }) =>
    (await system("open", `/proc/${canaryProcess()}/cmdline`, O_RDONLY)) >= 0,
  "trace another process": async ({ system }) => {
    // An unconfined worker is the canary, since it can waive the system's own rule against tracing.
    const [PR_SET_PTRACER, PTRACE_SEIZE] = [0x59616d61, 0x4206];
    user.configure({ confinement: { mode: "off" } });
    const canary = await openNative(user);
    await canary.system("prctl", PR_SET_PTRACER, -1);
    return (await system("ptrace", PTRACE_SEIZE, canary.session.host.workerPid, 0, 0)) === 0;
  },
};

describe.each([
  ["a confined kernel cannot", "required", false],
  ["with confinement off, a kernel can", "off", true],
])("%s", (_title, mode, works) => {
  const native = {};
  beforeAll(async () => {
    user.configure({ confinement: { mode } });
    Object.assign(native, await openNative(user, { lasting: true, env: homeInSight(user.home) }));
  });

  test.each(Object.keys(ATTEMPTS))("%s", async (name) => {
    expect(await ATTEMPTS[name](native)).toBe(works);
  });
});

test("a refused system call fails, and the log names it", async () => {
  const { system } = await openNative(user);
  expect(await system("setsid")).toBe(-EPERM);
  expect(user.log).toContain("refused the system call setsid");
});

test("the settings add paths, and only with the right that they give", async () => {
  const [readable, writable] = [canaryFile(), canaryFile()];
  user.configure({ confinement: { read: [readable], write: [writable] } });
  const { system } = await openNative(user);
  expect(await system("open", readable, O_RDONLY)).toBeGreaterThan(0);
  expect(await system("open", readable, O_WRONLY)).toBe(-EACCES);
  expect(await system("open", writable, O_WRONLY)).toBeGreaterThan(0);
});

test("a worker inherits no variable, descriptor or privilege, and has limits", async () => {
  const leaked = canaryFile();
  const inherited = Array(8).fill(holdOpen(leaked));
  const { host } = await Session.bare(user, { env: { TOKEN: SECRET, POCL_DEVICES: "pthread" }, inherited });
  const read = (name: string) => readFileSync(`/proc/${host.workerPid}/${name}`, "utf8");
  const descriptors = `/proc/${host.workerPid}/fd`;
  expect(read("environ")).not.toContain(SECRET);
  expect(read("environ")).toContain("POCL_DEVICES=pthread");
  expect(readdirSync(descriptors).map((name) => readlinkSync(join(descriptors, name)))).not.toContain(leaked);
  expect(read("status")).toMatch(/CapPrm:\s+0+\n/);
  for (const limit of ["file size", "data size", "processes", "open files"]) {
    expect(read("limits")).toMatch(new RegExp(`Max ${limit} +\\d+ +\\d+`));
  }
});

test("a cache that outgrows its limit ends the session, and is emptied", async () => {
  const origin = "https://hoarder.example";
  user.configure({ limits: { cacheBytes: MiB } });
  const { host } = await Session.bare(user, { hello: { origin, once: true } });
  writeFileSync(join(cacheOf("https+hoarder.example"), "hoard"), Buffer.alloc(MiB + 1));
  expect(await host.next()).toMatchObject({ type: "closed", message: expect.stringContaining("cacheBytes") });
  expect(readdirSync(cacheOf("https+hoarder.example"))).toEqual([]);
});

test("without Landlock the host refuses to run, unless the settings say otherwise", async () => {
  const through = [join(ROOT, "build/bin/without-landlock")];
  const refusal = await user.start({ through }).hello({ origin: ORIGIN }).next();
  expect(refusal).toMatchObject({ name: "PAGECL_UNCONFINED", message: expect.stringMatching(/Landlock.*best-effort/) });

  user.configure({ confinement: { mode: "best-effort" } });
  const { system } = await openNative(user, { through });
  expect(await system("socket", AF_INET, SOCK_STREAM)).toBe(-EPERM);
  await until("the log has a warning", () => user.log.includes("not fully confined"));
});
