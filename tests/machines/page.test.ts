/** Other machines as a page and its user meet them. Each machine is `pagecl serve` on this one. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BROWSERS } from "../../tools/browser/launch.ts";
import { eventually, until, useRig } from "../browser/harness/rig.ts";
import { openOptions, openPopup, promptDriver } from "../browser/ui/drivers.ts";
import { machine, SERVE, script } from "./machine.ts";

const ask = (name) =>
  `void (window.asked = outcome(() => cl.open({ machine: "${name}" }).then((it) => it.device.machine)))`;

describe.each(BROWSERS)("%s", (browser) => {
  const rig = useRig(browser, {}, { firstRun: true });
  const granted = (name, command, fields) => machine(name, command, fields, rig.site);
  const allowed = () => [{ origin: rig.site, access: "allow" }];

  test("a page holds several machines, lists them in order, and loses one without the others", async () => {
    rig.writeSettings({ sites: allowed(), machines: [granted("a", SERVE), granted("b", ["env", ...SERVE])] });
    const page = await rig.open();
    const seen = await page.evaluate(async () => {
      const brief = ({ index, machine, indexOnMachine }) => [index, machine, indexOnMachine];
      const firsts = async () => (await cl.devices()).filter((it) => it.indexOnMachine < 1);
      const before = await firsts();
      const gpus = [
        await cl.open({ machine: null }),
        await cl.open({ device: before[1].index }),
        await cl.open({ device: before[2] }),
      ];
      const values = Int32Array.from({ length: 3 << 20 }, (_, index) => index);
      const buffers = gpus.map((gpu) => gpu.buffer(values));
      const lost = new Promise((resolve) => cl.addEventListener("lost", ({ detail }) => resolve(detail.machine)));
      const after = (await firsts()).map(brief);
      const on = gpus.map(({ device, cl }) => [device.machine, cl.lane.name]);
      gpus[1].cl.close();
      const reads = buffers.map((buffer) => outcome(async () => (await buffer.read()).every((it, at) => it === at)));
      return {
        before: before.map(brief),
        after,
        isHome: gpus[0].cl === cl,
        on,
        lost: await lost,
        reads: await Promise.all(reads),
      };
    });
    const count = seen.before[1][0];
    expect(seen).toMatchObject({
      before: [
        [0, null, 0],
        [count, "a", 0],
        [2 * count, "b", -1],
      ],
      after: [
        [0, null, 0],
        [count, "a", 0],
        [2 * count, "b", 0],
      ],
      isHome: true,
      on: [
        [null, "shared"],
        ["a", "shared"],
        ["b", "shared"],
      ],
      lost: "a",
      reads: [true, { name: "PAGECL_SESSION_LOST" }, true],
    });
  });

  test("listing leaves no session on another machine, tries each once, and reports no loss", async () => {
    const tries = join(rig.launched.home, "tries");
    const off = [script(join(rig.launched.home, "off"), "pagecl", `echo >> ${tries}`), "serve", "--stdio"];
    rig.writeSettings({ sites: allowed(), machines: [granted("new", SERVE), granted("off", off)] });
    const page = await rig.open();
    const list = "cl.devices().then((all) => all.filter((it) => it.indexOnMachine < 1).map((it) => it.indexOnMachine))";
    await page.evaluate("losses = 0; cl.addEventListener('lost', () => losses++)");
    for (const _ of [1, 2]) expect(await page.evaluate(list)).toEqual([0, 0, -1]);
    await until(() => rig.processes().workers.length === 1);
    expect([await page.evaluate("losses"), readFileSync(tries, "utf8")]).toEqual([0, "\n"]);
  });

  test("a session for this computer stays here when the site has got a default since the page's first", async () => {
    rig.writeSettings({ sites: allowed() });
    const page = await rig.open();
    await page.evaluate("cl.ready()");
    rig.writeSettings({ sites: allowed(), machines: [granted("lab", SERVE, { default: true })] });
    expect(await page.evaluate("cl.open({ machine: null, check: true }).then((it) => it.device.machine)")).toBeNull();
  });

  test("a Worker computes on the machine that the page names", async () => {
    rig.writeSettings({ machines: [granted("lab", SERVE)] });
    const page = await rig.open();
    const source = `onmessage = async ({ data: { pagecl } }) => {
      const gpu = await (await (await import(pagecl.url)).default(pagecl)).open();
      postMessage([gpu.device.machine, ...(await gpu.buffer(Int32Array.of(7)).read())]);
    }`;
    const seen = await page.evaluate(`(async () => {
      const worker = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(source)}])));
      await cl.attach(worker, { machine: "lab" });
      return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    })()`);
    expect(seen).toEqual(["lab", 7]);
  });

  test("the prompt names the machine and its command, and the popup shows the queue and ends the wait", async () => {
    const srun = script(rig.launched.home, "srun", "exec sleep 600");
    rig.writeSettings({ sites: allowed(), machines: [{ name: "cluster", command: [srun, ...SERVE] }] });
    const { press } = promptDriver(rig);
    const page = await rig.open();
    await page.evaluate(
      `states = []; cl.addEventListener("machine", ({ detail }) => states.push(detail)); ${ask("cluster")}`,
    );
    expect(await press("#once")).toMatch(/compute on the machine “cluster”.*srun .*serve --stdio/s);
    await eventually(async () =>
      expect(await page.evaluate("states.at(-1)")).toEqual({ machine: "cluster", state: "queued" }),
    );
    expect(await page.evaluate("cl.devices().then((all) => all.at(-1).machine)")).toBe("cluster");
    const popup = await openPopup(rig, page);
    await popup.shows(/waiting for cluster.*In Slurm's queue.*Allowed once on cluster/s);
    await popup.click("#stop");
    await popup.close();
    expect(await page.evaluate("asked")).toMatchObject({ message: expect.stringContaining("The user stopped it") });
    await until(() => rig.processes().supervisors.length <= 1);
    expect(rig.readSettings().machines[0].sites).toBeUndefined();
  });

  test("a page cannot tell a name that exists from one that does not, until the user allows it", async () => {
    rig.writeSettings({ machines: [{ name: "lab", command: SERVE }] });
    const { press } = promptDriver(rig);
    const page = await rig.open();
    const answers = [];
    for (const name of ["lab", "lob"]) {
      await page.evaluate(ask(name));
      expect((await press("#not-now")).includes("You have no machine of that name")).toBe(name === "lob");
      answers.push(JSON.stringify(await page.evaluate("asked")).replace(name, ""));
    }
    expect(answers[0]).toBe(answers[1]);
    await page.evaluate(ask("lab"));
    await press("#always");
    expect(await page.evaluate("asked")).toBe("lab");
    expect(await page.evaluate("cl.devices().then((all) => all.every((it) => it.machine === 'lab'))")).toBe(true);
    expect(rig.readSettings().sites).toBeUndefined();
  });

  test("the options make a machine a site's default, where unchanged pages and WebCL then compute", async () => {
    rig.writeSettings({ sites: allowed(), machines: [{ name: "lab", command: SERVE }] });
    const options = await openOptions(rig);
    await options.save(() => options.page.select("#sites .where", "lab"));
    const page = await rig.open();
    await page.evaluate("window.context = webcl.createContext(); null");
    const popup = await openPopup(rig, page);
    await popup.shows(/Runs on\s+lab\s+Device\s+(?!None)/);
    await popup.close();
    const places = "Promise.all([{}, { machine: 'lab' }, { machine: null }].map((it) => cl.open(it)))";
    expect(await page.evaluate(`${places}.then((all) => all.map((it) => [it.device.machine, it.cl === cl]))`)).toEqual([
      ["lab", true],
      ["lab", true],
      [null, false],
    ]);
    await options.save(() => options.page.click("#machines button"));
    expect(rig.readSettings().machines).toEqual([{ name: "lab", command: SERVE, sites: [] }]);
  });
});
