/** The host's side of other machines, where that needs no sshd and no Slurm. tests/wide/machines has those. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { allEnded, descendantsOf, procText } from "../../tools/processes.ts";
import { ORIGIN, PROGRAM, PROTOCOL, User } from "../process/host.ts";
import { lost, machine, outcome, SERVE, script, sessionOf } from "./machine.ts";

const user = new User();
const hello = (fields = { machine: "lab" }) => user.start().hello(fields);
const useLab = (command, fields) => user.configure({ machines: [machine("lab", command, fields)] });
const list = async (origin = ORIGIN) =>
  (await user.start().send({ type: "listMachines", protocol: PROTOCOL, origin }).next()).machines;

describe("the command line", () => {
  test("adds, changes, lists and removes a machine, and keeps its words as they were typed", () => {
    const words = ["ssh", "-T", "-o", "A=b c", "[a,b]", "--idle", "", "--", "pagecl", "serve", "--stdio"];
    expect(user.run(["machine", "add", "lab", "--", ...words]).status).toBe(0);
    expect(user.settings.machines).toEqual([{ name: "lab", command: words, sites: [] }]);
    expect(user.run(["allow", "HTTPS://Other.example/a", "--machine", "lab", "--default"]).status).toBe(0);
    expect(user.run(["machine", "add", "lab", "--idle", "60", "--", ...SERVE]).stdout).toContain("keeps its sites");
    expect(user.run(["machine", "list"]).stdout).toMatch(
      /after 60 s.*\n.*site: https:\/\/other.example \(its default\)/,
    );
    // A grant for a machine is none for this computer.
    expect(user.settings.sites).toHaveLength(1);
    expect(user.run(["machine", "remove", "lab"]).status).toBe(0);
    expect(user.settings.machines).toEqual([]);
  });

  test.for([
    [["machine", "add", "my lab", "--", "ssh"], /"name" must be up to 64 letters/],
    [["machine", "add", "lab", "--", "ssh -T host pagecl serve --stdio"], /separate words/],
    [["machine", "add", "lab", "--timeout", "1", "--", "ssh"], /"timeoutSeconds" must be a whole number from 3/],
    [["machine", "remove", "lab"], /no machine "lab"/],
    [["allow", ORIGIN, "--machine", "lab"], /no machine "lab"/],
    [["allow", "https://other.example", "--machine", ""], /no machine ""/],
  ])("refuses %j and changes nothing", ([args, pattern]) => {
    const before = user.settings;
    expect(user.run(args)).toMatchObject({ status: 1, stderr: expect.stringMatching(pattern) });
    expect(user.settings).toEqual(before);
  });

  test("a site has one default, and loses its machines when it is denied", () => {
    user.configure({ machines: [machine("a", SERVE, { default: true }), machine("b", SERVE)] });
    user.run(["allow", ORIGIN, "--machine", "b", "--default"]);
    expect(user.settings.machines.map(({ sites }) => sites[0].default)).toEqual([false, true]);
    user.run(["deny", ORIGIN]);
    expect(user.settings.machines.map(({ sites }) => sites)).toEqual([[], []]);
  });

  test.for([
    [[{ name: "lab", command: "ssh lab" }], /machine number 1, "command" must be a list of words/],
    [[machine("lab", SERVE), machine("lab", SERVE)], /"lab" is given twice/],
    [[machine("a", SERVE, { default: true }), machine("b", SERVE, { default: true })], /second default/],
    [[{ ...machine("lab", SERVE), idleSecond: 5 }], /Did you mean "idleSeconds"/],
    [[{ name: "lab", command: SERVE, sites: [{ origin: ORIGIN, access: "deny" }] }], /no "access" here/],
  ])("names the fault in hand-written machines (%#)", ([machines, pattern]) => {
    user.configure({ machines });
    expect(user.run(["machine", "list"]).stderr).toMatch(pattern);
  });
});

describe("grants", () => {
  test("a site that may use this computer is asked about a machine, as about a name that does not exist", async () => {
    const marker = join(user.home, "has-run");
    user.configure({ machines: [{ name: "lab", command: ["touch", marker] }] });
    expect(await list()).toEqual([{ name: "", ask: true }]);
    const refusals = [];
    for (const name of ["lab", "lob"]) {
      const host = hello({ machine: name });
      expect(await host.next()).toMatchObject({ type: "consent", machine: name });
      refusals.push(JSON.stringify(await host.send({ type: "answer", decision: "never" }).next()).replace(name, ""));
    }
    expect(refusals[0]).toBe(refusals[1]);
    expect(existsSync(marker)).toBe(false);
    expect(user.settings.sites).toMatchObject([{ access: "allow" }]);
  });

  test("a session for a name that no machine has never runs on this computer", async () => {
    expect(await hello({ machine: "lab", once: true }).next()).toMatchObject({ name: "PAGECL_NOT_ALLOWED" });
    for (const decision of ["once", "always"]) {
      const host = hello();
      await host.next();
      expect(await host.send({ type: "answer", decision }).next()).toMatchObject({ name: "PAGECL_NOT_ALLOWED" });
    }
  });

  test("the default takes a session that names no machine, and taking the grant back ends it", async () => {
    useLab(SERVE, { default: true });
    expect(await hello({ machine: "" }).next()).not.toHaveProperty("machine");
    const host = hello({});
    expect(await outcome(host)).toMatchObject({ type: "ready", machine: "lab" });
    const processes = descendantsOf(host.pid);
    user.run(["deny", ORIGIN, "--machine", "lab"]);
    expect(await host.next()).toEqual(lost(/no longer allows .* the machine "lab"/));
    await allEnded(processes);
  });

  test.for([
    [["ssh", "-T", "-p", "2222", "lab", "bin/pagecl", "serve", "--stdio"], true],
    [["ssh", "login", "./gpu-job.sh"], false],
    [["ssh", "login", "qrsh", "pagecl", "serve", "--stdio"], false],
  ])("the default %j is asked for its devices only if that is sure to start no job", async ([command, ask]) => {
    useLab(command, { default: true });
    expect((await list())[0]).toMatchObject({ name: "lab", ask });
  });

  test("the list has what the last session saw, until the command changes, and is for the site alone", async () => {
    useLab(["env", ...SERVE]);
    expect((await list())[1]).toEqual({ name: "lab", default: false, ask: false, platforms: null });
    await outcome(hello());
    expect((await list())[1].platforms[0].devices[0]).toMatchObject({ type: "cpu" });
    expect(await list("https://other.example")).toEqual([]);
    useLab(["nice", ...SERVE]);
    expect((await list())[1].platforms).toBeNull();
  });
});

describe("the far end", () => {
  test("confines its worker under its own limits, and a crash there is named", async () => {
    const home = join(user.home, "far");
    mkdirSync(join(home, ".config/pagecl"), { recursive: true });
    writeFileSync(join(home, ".config/pagecl/settings.json"), '{"version":1,"limits":{"memoryBytes":1048576}}');
    useLab(["env", `HOME=${home}`, ...SERVE]);
    const session = await sessionOf(hello());
    const worker = descendantsOf(session.host.pid).find((pid) => procText(pid, "comm").includes("worker"));
    expect(procText(worker, "status")).toMatch(/Seccomp:\s+2/);
    await expect(session.buffer(2 << 20)).rejects.toThrow(/limit of 1 MiB/);
    const kernel = await session.kernel("kernels.cl", "farWrite", await session.buffer(64));
    await expect(session.run(kernel)).rejects.toThrow(/On the machine "lab": The worker was ended by SIGSEGV/);
  });

  test("cannot command the terminal through a device's name", async () => {
    useLab(SERVE);
    await outcome(hello());
    const record = join(user.home, ".local/state/pagecl/machines/devices-of-lab.json");
    const seen = JSON.parse(readFileSync(record, "utf8"));
    seen.platforms[0].devices[0].name = "red\x1b[31m\nsite: forged";
    writeFileSync(record, JSON.stringify(seen));
    expect(user.run(["machine", "list"]).stdout).toContain("device: red [31m site: forged\n");
  });

  test("is given back when it has been idle, and not while a kernel runs", async () => {
    useLab(SERVE, { idleSeconds: 3 });
    const busy = await sessionOf(hello());
    const kernel = await busy.kernel("kernels.cl", "endless", await busy.buffer(64));
    await busy.call(["clEnqueueNDRangeKernel", 2, kernel, 1, null, [1], [1], null, null]);
    const idle = hello();
    await outcome(idle);
    expect(await idle.next()).toEqual(lost(/"lab" was given back after 3 s without work/));
    expect(await busy.answers()).toBe(true);
  });

  test.for([
    ["is missing", null, /program this computer cannot start/],
    ["ends in silence", "exit 3", /ended before PageCL answered/],
    [
      "speaks a later link",
      "echo pagecl-link 9000 9.0.0; cat",
      /PageCL 9.0.0, and this computer has PageCL \d.*Update PageCL here/,
    ],
    ["is behind a terminal", "printf 'pagecl-link 1 0\\r\\n'; cat", /option -T/],
    [
      "prints into the link",
      `echo pagecl-link ${PROTOCOL} 0; echo some more text; cat >/dev/null`,
      /broke the protocol/,
    ],
    ["starts two tasks", `${PROGRAM} serve --stdio </dev/null; ${PROGRAM} serve --stdio`, /starts one task/],
  ])("that %s gets its own message, which does not quote the command", async ([, text, pattern]) => {
    useLab([text ? script(user.home, "secret", `echo secret >&2; ${text}`) : "/secret/program"]);
    const closed = await outcome(hello());
    expect(closed.message).toMatch(pattern);
    expect(closed.message).not.toContain("secret");
  });
});
