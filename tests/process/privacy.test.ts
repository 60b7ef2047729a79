/** What a site leaves on disk, and what its native code learns of the user. */
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { basename, join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { allEnded } from "../../tools/processes.ts";
import { machine, SERVE, sessionOf } from "../machines/machine.ts";
import { heldBy } from "./held.ts";
import { ORIGIN, PROGRAM, PROTOCOL, User } from "./host.ts";
import { mounted, WITH_GPU } from "./machines.ts";
import { openNative } from "./native.ts";
import { Session } from "./session.ts";

const user = new User();
const WITHOUT_NAMESPACES = [...mounted(), "--unshare-user", "--disable-userns"];
const OTHER = "https://other.example";
const KERNEL = "tellTaleKernel";

beforeEach(() => {
  for (const folder of [".cache", ".local"]) rmSync(join(user.home, folder), { recursive: true, force: true });
});

/** The files in the user's home whose name or content matches. */
function traces(pattern = new RegExp(`site\\.example|${KERNEL}`)): string[] {
  const entries = readdirSync(user.home, { recursive: true, withFileTypes: true });
  const hasTrace = (entry, path) =>
    pattern.test(path) || (entry.isFile() && pattern.test(readFileSync(path, "latin1")));
  return entries.flatMap((entry) => {
    const path = join(entry.parentPath, entry.name);
    return hasTrace(entry, path) ? path.slice(user.home.length + 1) : [];
  });
}

async function compute(session: Session): Promise<Session> {
  const program = await session.build(`kernel void ${KERNEL}() {}`);
  await session.call(["waitForBuild", program]);
  await session.run(await session.create("createKernel", program, KERNEL));
  return session;
}

function closeTab({ host }: Session) {
  host.process.stdin.end();
  return host.exit;
}

describe("a private window", () => {
  const hello = { private: true, once: true };
  beforeEach(() => user.configure({ sites: [] }));

  test("stores no answer", async () => {
    for (const [decision, type] of Object.entries({ always: "ready", never: "closed" })) {
      const host = user.start().hello({ private: true });
      expect(await host.next()).toMatchObject({ type: "consent" });
      expect(await host.send({ type: "answer", decision }).next()).toMatchObject({ type });
      expect(traces()).toEqual([]);
    }
  });

  test("writes nothing of the site, so a host that is killed leaves nothing", async () => {
    const { host } = await compute(await Session.open(user, { hello }));
    await host.kill();
    expect(traces()).toEqual([]);
  });

  test("without namespaces, has its kernels removed at its end, or after a kill by the next host", async () => {
    const open = () => Session.open(user, { hello, through: WITHOUT_NAMESPACES });
    await closeTab(await compute(await open()));
    expect(traces()).toEqual([]);

    const { host } = await compute(await open());
    const supervisor = host.workerPid;
    process.kill(supervisor, "SIGKILL");
    await allEnded([supervisor]);
    expect(traces()).not.toEqual([]);
    await user.start().send({ type: "getSettings", protocol: PROTOCOL }).next();
    expect(traces()).toEqual([]);
  });
});

test.each([
  [
    "the options",
    () => user.start().send({ type: "setSite", protocol: PROTOCOL, origin: ORIGIN, access: "ask" }).next(),
  ],
  ["the command line", () => expect(user.run(["forget", ORIGIN]).status).toBe(0)],
])("forgetting a site in %s erases it and its frames, even while it computes, and no other", async (_where, forget) => {
  const neighbour = `${ORIGIN}.org`;
  const places = [{ origin: ORIGIN }, { origin: neighbour }, { origin: OTHER, top: ORIGIN }];
  user.configure({ sites: places.map((place) => ({ ...place, access: "allow" })), machines: [machine("lab", SERVE)] });
  for (const hello of [{ origin: neighbour }, { origin: ORIGIN, top: OTHER, once: true }]) {
    await closeTab(await Session.bare(user, { hello }));
  }
  const running = await compute(await Session.open(user));
  expect(traces()).toContain(".local/state/pagecl/host.log");

  await forget();
  await running.host.exit;
  expect(traces(new RegExp(`site\\.example(?!\\.org)|other\\.example|${KERNEL}`))).toEqual([]);
  expect(traces(/site\.example\.org/)).toEqual(
    expect.arrayContaining([
      ".cache/pagecl/kernels/https+site.example.org",
      ".config/pagecl/settings.json",
      ".local/state/pagecl/host.log",
    ]),
  );
});

test("a frame that is allowed only once leaves no cache", async () => {
  await closeTab(await Session.bare(user, { hello: { origin: "https://widget.example", top: OTHER, once: true } }));
  expect(traces(/widget\.example/)).toEqual([".local/state/pagecl/host.log"]);
});

test("another machine keeps nothing of a site", async () => {
  const farHome = join(user.home, ".local/far");
  mkdirSync(farHome, { recursive: true });
  user.configure({ machines: [machine("lab", ["env", `HOME=${farHome}`, ...SERVE])] });
  await closeTab(await compute(await sessionOf(user.start().hello({ machine: "lab" }))));
  expect(traces().filter((path) => path.startsWith(".local/far"))).toEqual([]);
});

describe("native code", () => {
  const MACHINE = "tell-tale-machine";
  const named = (through: string[]) => [...mounted(), "--unshare-uts", "--hostname", MACHINE, ...through];

  test("does not find the user's name, though PageCL, its driver's list and the shared file lie in their home", async () => {
    const program = join(user.home, ".local/share/pagecl/bin/pagecl");
    cpSync(PROGRAM, program);
    const through = ["sh", "-c", `shift; exec ${program} "$@"`, "sh"];
    const { session, system } = await openNative(user, { through, lane: "shared" });
    const name = basename(user.home);
    expect(heldBy(session.host.workerPid, name)).toEqual([]);
    const { error } = await session.ask(["waitForBuild", await session.build("#error __BASE_FILE__\nwrong")]);
    expect(error.log).not.toContain(name);
    expect(await system("access", user.home, 0)).toBe(-constants.errno.ENOENT);
  });

  test.each([
    ["with a GPU", WITH_GPU],
    ["without namespaces", WITHOUT_NAMESPACES],
  ])("does not find the machine's name or the mounts, %s", async (_where, through) => {
    const { system, lastMemory } = await openNative(user, { through: named(through) });
    expect(await system("uname", Buffer.alloc(390))).toBe(0);
    expect(lastMemory().toString()).toMatch(/Linux\0+localhost\0/);
    const ownThread = "/proc/thread-self/mountinfo";
    for (const file of ["/etc/hostname", "/proc/sys/kernel/hostname", "/proc/self/mounts", ownThread]) {
      expect(await system("open", file, 0), file).toBe(-constants.errno.EACCES);
    }
  });

  test("with a GPU can still name its threads, as NVIDIA's driver does", async () => {
    const { system } = await openNative(user, { through: WITH_GPU });
    const [O_WRONLY, O_CREAT, O_TRUNC] = [1, 0o100, 0o1000];
    expect(await system("open", "/proc/thread-self/comm", O_WRONLY | O_CREAT | O_TRUNC, 0o666)).toBeGreaterThan(0);
  });

  test("gains no right to the home folder from a right to the folder that holds its aliases", async () => {
    const secret = join(user.home, "secret");
    writeFileSync(secret, "");
    user.configure({ confinement: { read: ["/dev"] } });
    const { system } = await openNative(user, { env: { LD_LIBRARY_PATH: user.home } });
    for (const path of [secret, "/dev/shm/home/secret"]) expect(await system("open", path, 0)).toBeLessThan(0);
  });
});
