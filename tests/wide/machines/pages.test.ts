/** Pages in a real browser, on machines behind a real sshd and a real Slurm. */
import { readFileSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launch } from "../../../tools/browser/launch.ts";
import { serve } from "../../../tools/browser/serve.ts";
import { ROOT } from "../../../tools/shell.ts";
import { openCases, serveCases } from "../../browser/api/site.ts";
import { SUITES } from "../../browser/api/suites.ts";
import { eventually, until } from "../../browser/harness/rig.ts";
import { machine } from "../../machines/machine.ts";
import { bySlurm, bySsh, useCluster } from "./cluster.ts";

const ALL = Object.keys(SUITES);

const cluster = useCluster();
let [cases, gallery, launched] = [];

beforeAll(async () => {
  cases = await serveCases();
  gallery = await serve({ root: `${ROOT}/build/examples` });
  const args = ["--js-flags=--expose-gc"];
  launched = await launch({ browser: "chromium", args, allow: [gallery.origin], env: { PATH: cluster.path } });
});
afterAll(async () => {
  await launched?.close();
  for (const server of [cases, gallery]) await server?.close();
});

function useMachines(...machines) {
  const settings = JSON.parse(readFileSync(launched.settingsFile, "utf8"));
  writeFileSync(launched.settingsFile, JSON.stringify({ ...settings, machines }));
}

describe.each([
  ["ssh", bySsh(), "isolated", "blocking", ALL],
  ["Slurm", bySlurm(), "plain", "async", ALL],
  // Here the frames of one session take both lanes.
  ["ssh", bySsh(), "plain", "blocking", ["buffers", "events"]],
  ["ssh", bySsh(), "plain#worker", "blocking", ["events"]],
])("the API suite through %s as the site's default (%#)", (_, command, place, mode, suites) => {
  let opened;
  beforeAll(async () => {
    useMachines(machine("far", command, { default: true }, cases.origin));
    opened = await openCases(launched.browser, cases.origin, place, mode);
  });
  afterAll(async () => {
    await opened?.page.close();
    await cluster.leavesNothing();
  });

  test("the worker runs in the cluster, and the page has the shared file", () => {
    expect(cluster.processes().filter((line) => line.endsWith("--worker"))).toHaveLength(1);
    expect(opened.lane.name).toBe("shared");
  });
  for (const suite of suites) {
    for (const name of Object.keys(SUITES[suite])) {
      test(name, async () => expect(await opened.command("run", suite, name)).toBe(""));
    }
  }
});

test("arrays work on a cluster's device", async () => {
  useMachines(machine("cluster", bySlurm(), {}, cases.origin));
  const page = await launched.browser.newPage();
  await page.goto(`${cases.origin}/plain`);
  const module = `data:text/javascript;base64,${readFileSync(`${ROOT}/build/npm/array.js`, "base64")}`;
  const result = await page.evaluate(`(async () => {
    const gpu = await cl.open({ machine: "cluster" });
    const np = (await import("${module}")).arrays(gpu);
    return [gpu.device.machine, ...(await np.cumsum(np.array(new Float32Array([1, 2, 3]))).read())];
  })()`);
  expect(result).toEqual(["cluster", 1, 3, 6]);
  await page.close();
  await cluster.leavesNothing();
});

test("listing devices starts no job, even on the site's default, and a signal takes a job out of the queue", async () => {
  useMachines(machine("cluster", bySlurm(["--partition=closed"]), { default: true }, cases.origin));
  const page = await launched.browser.newPage();
  await page.goto(`${cases.origin}/plain`);
  const submitted = () => cluster.run("sdiag").match(/Jobs submitted: +\d+/)[0];
  const before = submitted();
  expect(await page.evaluate("cl.devices().then((all) => all.map((it) => it.machine))")).toEqual(["cluster"]);
  expect(submitted()).toBe(before);

  await page.evaluate(`stop_ = new AbortController();
    cl.addEventListener("machine", ({ detail }) => (state = detail.state));
    void (asked = cl.open({ machine: "cluster", signal: stop_.signal }).catch(({ name }) => name))`);
  await until(() => cluster.jobs().includes("PENDING"));
  await eventually(async () => expect(await page.evaluate("state")).toBe("queued"));
  expect(await page.evaluate("stop_.abort(), asked")).toBe("AbortError");
  await cluster.leavesNothing();

  await page.evaluate(`stop_ = new AbortController();
    void (asked = cl.attach(new MessageChannel().port1, { machine: "cluster", signal: stop_.signal }).catch(({ name }) => name))`);
  await until(() => cluster.jobs().includes("PENDING"));
  expect(await page.evaluate("stop_.abort(), asked")).toBe("AbortError");
  await cluster.leavesNothing();
  await page.close();
});

test("the gallery shares a count over all machines, and is right when one is lost half-way", async () => {
  const commands = { lab: bySsh(), cluster: bySlurm(), busy: bySlurm(["--partition=closed"]) };
  useMachines(...Object.entries(commands).map(([name, command]) => machine(name, command, {}, gallery.origin)));
  const page = await launched.browser.newPage();
  await page.goto(`${gallery.origin}/together/`);
  const rows = () =>
    page.$$eval("#results tr", (all) =>
      Object.fromEntries(
        all.map(({ cells }) => [cells[0].lastChild.data, [parseFloat(cells[2].textContent), cells[3].textContent]]),
      ),
    );
  await page.waitForSelector("#status[data-state=passed]", { timeout: 120_000 });
  await page.select("#limit", "100000000");
  await until(async () => {
    const { lab, cluster } = await rows();
    return lab?.[0] > 0 && cluster?.[0] > 0 && cluster[1] === "Working";
  });
  cluster.run("scancel", "--partition=main");
  await page.waitForSelector("#status:is([data-state=passed], [data-state=failed])", { timeout: 300_000 });
  expect(await page.$eval("#status", (it) => it.textContent)).toMatch(/^✓ Found 5,761,455 primes/);
  expect(await rows()).toMatchObject({ lab: { 1: "Done" }, cluster: { 1: "Lost" }, busy: [0, "Not needed"] });
  expect(await page.$eval("#losses", (it) => it.textContent)).toContain("cancelled in Slurm");
  await cluster.leavesNothing();
});
