import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { descendantsOf, isRunning, memoryOf } from "../../../tools/processes.ts";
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

  test("closing a tab leaves none of its data in the shared file", async () => {
    const page = await openAlone();
    const word = `only-in-${Date.now()}`;
    await page.evaluate(async (word) => {
      const gpu = await cl.open();
      for (const count of [1, 50_000]) await gpu.buffer(new TextEncoder().encode(word.repeat(count))).read();
    }, word);
    const files = () =>
      spawnSync("grep", ["-rlsF", "-D", "skip", word, rig.launched.profile], { encoding: "utf8" }).stdout;
    expect(files()).not.toBe("");
    await page.close();
    await eventually(() => expect(files()).toBe(""));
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
