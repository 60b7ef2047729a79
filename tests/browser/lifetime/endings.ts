import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { descendantsOf, isRunning, memoryOf, procText } from "../../../tools/processes.ts";
import { eventually, until } from "../harness/rig.ts";

const RELOADS = 50;
const MIB = 2 ** 20;
const LOST = expect.objectContaining({ name: "PAGECL_SESSION_LOST" });
const NO_PROCESSES = { supervisors: [], workers: [] };

export function endingTests(rig) {
  async function openAlone(origin = rig.site) {
    await eventually(() => expect(rig.processes()).toEqual(NO_PROCESSES));
    rig.allow(origin);
    return rig.open("/", origin);
  }

  test("a page that never calls cl starts no process and stores nothing", async () => {
    const page = await openAlone();
    expect(await page.evaluate("typeof cl.open")).toBe("function");
    const stranger = await rig.open("/", rig.other);
    expect(
      await stranger.evaluate("navigator.storage.getDirectory().then((root) => Array.fromAsync(root.keys()))"),
    ).toEqual([]);
    expect(rig.processes()).toEqual(NO_PROCESSES);
  });

  test.each(["workers", "supervisors"])(
    "when one of the %s dies, every pending call fails with a lost session, and a new one works",
    async (kind) => {
      const page = await openAlone();
      await page.evaluate("jobs.endless()");
      const before = rig.processes();
      process.kill(before[kind][0], "SIGKILL");
      expect(await page.evaluate("pending")).toEqual([LOST, LOST, LOST]);
      await until(() => !Object.values(before).flat().some(isRunning));
      expect(await page.evaluate("jobs.twice()")).toEqual([2, 4, 6]);
    },
  );

  test("closing a tab in the middle of a kernel leaves no process", async () => {
    const page = await openAlone();
    await page.evaluate("jobs.endless()");
    const started = Object.values(rig.processes()).flat();
    expect(started).toHaveLength(2);
    await page.close();
    await eventually(() => expect(started.filter(isRunning)).toEqual([]));
  });

  const filesWith = (word) =>
    spawnSync("grep", ["-rlsF", "-D", "skip", word, rig.launched.profile], { encoding: "utf8" }).stdout.trim();

  /** Leaves a new word in the page's shared file, and returns it. */
  async function leaveWord(page) {
    const word = `only-in-${Date.now()}`;
    await page.evaluate(async (word) => {
      const gpu = await cl.open();
      for (const count of [1, 50_000]) await gpu.buffer(new TextEncoder().encode(word.repeat(count))).read();
    }, word);
    expect(filesWith(word)).not.toBe("");
    return word;
  }

  /** Kills the browser's process for the page that has `file` open. */
  function crash(file) {
    const holders = descendantsOf(rig.launched.browser.process().pid)
      .filter((pid) => /--type=renderer|-contentproc/.test(procText(pid, "cmdline")))
      .filter((pid) => spawnSync("ls", ["-l", `/proc/${pid}/fd`]).stdout.includes(file));
    expect(holders).toHaveLength(1);
    process.kill(holders[0], "SIGKILL");
  }

  test.each(["closes", "crashes"])("a tab that %s leaves none of its data in the shared file", async (ending) => {
    const page = await openAlone();
    const word = await leaveWord(page);
    if (ending === "closes") await page.close();
    else crash(filesWith(word));
    await eventually(() => expect(filesWith(word)).toBe(""));
  });

  test("a site's compiled kernels outlast a reload, but not the clearing of its storage", async () => {
    const page = await openAlone();
    const { hostname, port } = new URL(rig.site);
    const note = join(rig.launched.env.XDG_CACHE_HOME, `pagecl/kernels/https+${hostname}+${port}/note`);
    const visit = async () => {
      await page.reload();
      await eventually(() => expect(rig.processes()).toEqual(NO_PROCESSES));
      await page.evaluate("cl.ready()");
    };
    await visit();
    writeFileSync(note, "");
    await visit();
    expect(existsSync(note)).toBe(true);
    await page.evaluate("localStorage.clear()");
    await visit();
    expect(existsSync(note)).toBe(false);
  });

  test("the host erases nothing under a Worker that is still at work when its page ends the session", async () => {
    const page = await openAlone();
    await page.evaluate(async () => {
      const script = `onmessage = async ({ data: { pagecl } }) => {
        const gpu = await (await (await import(pagecl.url)).default(pagecl)).open();
        await gpu.buffer(new TextEncoder().encode("kept-" + "for-worker")).read();
        postMessage(0);
        for (;;) Atomics.wait(new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer), 0, 0);
      }`;
      const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
      const hasRead = new Promise((resolve) => worker.addEventListener("message", resolve));
      const link = await cl.attach(worker);
      await hasRead;
      link.close();
    });
    await eventually(() => expect(rig.processes()).toEqual(NO_PROCESSES));
    expect(filesWith("kept-for-worker")).not.toBe("");
  });

  test("the time limit ends an endless kernel with an error, and a second tab goes on", async () => {
    const bystander = await openAlone();
    await bystander.evaluate("jobs.twice()");
    rig.writeSettings({ ...rig.readSettings(), limits: { waitSeconds: 1 } });
    const page = await rig.open();
    // On a busy machine the limit can already end the build.
    const errors = await page.evaluate("outcome(() => jobs.endless().then(() => pending))");
    for (const error of [errors].flat()) expect(error).toEqual(LOST);
    expect([errors].flat()[0].message).toMatch(/within 1 s.*waitSeconds/);

    expect(await bystander.evaluate("held.buffer.read().then(Array.from)")).toEqual([2, 4, 6]);
    rig.writeSettings({ ...rig.readSettings(), limits: {} });
    expect(await page.evaluate("jobs.twice()")).toEqual([2, 4, 6]);
  });

  test("a page that comes back from the back/forward cache is told that its session is lost, and opens a new one", async () => {
    const page = await openAlone(rig.local);
    // A browser is free to load the page anew instead, and now and then does.
    let restored = false;
    for (let tries = 0; tries < 5 && !restored; tries++) {
      await page.evaluate("jobs.twice()");
      await page.goto(`${rig.local}/?next`);
      await eventually(() => expect(rig.processes()).toEqual(NO_PROCESSES));
      await page.evaluate("setTimeout(() => history.back())");
      await eventually(async () =>
        expect(await page.evaluate("location.search + document.readyState")).toBe("complete"),
      );
      restored = await page.evaluate(() => "held" in window);
    }
    expect(restored).toBe(true);
    expect(await page.evaluate("outcome(() => held.buffer.read())")).toEqual(LOST);
    expect(await page.evaluate("jobs.twice()")).toEqual([2, 4, 6]);
  });

  test(`${RELOADS} reloads that each leave 64 MiB and queued work behind cost no process, memory or storage`, async () => {
    const page = await openAlone();
    const memory = () =>
      descendantsOf(rig.launched.browser.process().pid).reduce((sum, pid) => sum + (memoryOf(pid, "RssAnon") || 0), 0);
    const storage = () => page.evaluate("navigator.storage.estimate().then(({ usage }) => usage)");
    const before = memory();
    const started = [];
    for (let load = 0; load < RELOADS; load++) {
      expect(await page.evaluate("jobs.litter()")).toEqual({ value: 42, lane: "shared" });
      started.push(...Object.values(rig.processes()).flat());
      await page.reload();
    }
    await eventually(() => expect(started.filter(isRunning)).toEqual([]));
    await eventually(() => expect(memory() - before).toBeLessThan(256 * MIB));
    // The next session sweeps what a page could not remove as it left.
    await page.evaluate("cl.ready().then(() => cl.close())");
    await eventually(async () => expect(await storage()).toBeLessThan(MIB));
  });
}
