/** Linux's browsers start pagecl.exe through a script. Links put their profiles and settings where Windows has them. */
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { expandedCalls } from "../../../protocol/generator/model.ts";
import { ROOT } from "../../../tools/shell.ts";
import { openCases, serveCases } from "../../browser/api/site.ts";
import { SUITES } from "../../browser/api/suites.ts";
import { eventually, html, useRig } from "../../browser/harness/rig.ts";
import { ASK, openPopup, promptDriver } from "../../browser/ui/drivers.ts";
import { HOST, WINE, windowsPath } from "./wine.ts";

const API = ["objects", "buffers", "images", "programs", "kernels", "events", "failures", "legal", "everyday"];
/** Wine drops from the text the extensions whose functions it lacks. */
const FALSE_UNDER_WINE = "a device's text of extensions and its versioned list agree";
const LOST = expect.objectContaining({ name: "PAGECL_SESSION_LOST" });
const NO_PROCESSES = { supervisors: [], workers: [] };
const STRIPES = html(`<script>${readFileSync(join(ROOT, "tests/browser/api/pages/stripes.js"), "utf8")}</script>`);

function link(target, path) {
  rmSync(path, { recursive: true, force: true });
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

function useWindowsHost(wine, browser, options) {
  const rig = useRig(browser, { "/stripes": STRIPES }, options);
  beforeAll(() => {
    const { home, profile, settingsFile } = rig.launched;
    const script = join(home, "pagecl.sh");
    const variables = Object.entries(wine.env).map(([name, value]) => `'${name}=${value}'`);
    writeFileSync(script, `#!/bin/sh\nexec env -i ${variables.join(" ")} ${WINE} '${HOST}' "$@"\n`, { mode: 0o755 });
    const folder =
      browser === "chromium" ? `${profile}/NativeMessagingHosts` : `${home}/.mozilla/native-messaging-hosts`;
    const manifest = join(folder, "org.pagecl.host.json");
    writeFileSync(manifest, JSON.stringify({ ...JSON.parse(readFileSync(manifest, "utf8")), path: script }));
    link(dirname(settingsFile), wine.settingsFolder);
    if (browser === "chromium") link(profile, join(wine.local, "Chromium/User Data"));
  });
  afterAll(() => rmSync(wine.settingsFolder));
  rig.settle = (fields = {}, origin = rig.site) =>
    rig.writeSettings({ confinement: { mode: "off" }, sites: [{ origin, access: "allow" }], ...fields });
  rig.openAlone = async (fields, path = "/") => {
    await eventually(() => expect(wine.processes()).toEqual(NO_PROCESSES));
    rig.settle(fields);
    return rig.open(path);
  };
  return rig;
}

function sessionTests(wine, rig) {
  test("with confinement required, a session fails with PAGECL_UNCONFINED", async () => {
    const page = await rig.openAlone({ confinement: {} });
    const message = expect.stringContaining("not in an AppContainer");
    expect(await page.evaluate("outcome(jobs.twice)")).toEqual({ name: "PAGECL_UNCONFINED", message });
  });

  test("the user's consent is asked for and stored, and taking it back ends the session", async () => {
    const page = await rig.openAlone({ sites: [] });
    await page.evaluate(ASK);
    await promptDriver(rig).press("#always");
    expect(await page.evaluate("asked")).toBe(true);
    expect(rig.readSettings().sites).toMatchObject([{ origin: rig.site, access: "allow" }]);
    await page.evaluate("jobs.endless()");
    await wine.run([HOST, "deny", rig.site]);
    expect(await page.evaluate("pending")).toEqual([LOST, LOST, LOST]);
  });

  test.each(["workers", "supervisors"])(
    "when one of the %s is killed, no process is left, and a new session works",
    async (kind) => {
      const page = await rig.openAlone();
      await page.evaluate("jobs.endless()");
      expect(wine.processes()).toEqual({ supervisors: [expect.any(Number)], workers: [expect.any(Number)] });
      process.kill(wine.processes()[kind][0], "SIGKILL");
      expect(await page.evaluate("pending")).toEqual([LOST, LOST, LOST]);
      await eventually(() => expect(wine.processes()).toEqual(NO_PROCESSES));
      expect(await page.evaluate("jobs.twice()")).toEqual([2, 4, 6]);
    },
  );

  test("Stop ends an endless kernel, and its processes", async () => {
    const page = await rig.openAlone();
    await page.evaluate("jobs.endless()");
    const popup = await openPopup(rig, page);
    await popup.shows(/This tab is computing[\s\S]*Shared file/);
    await popup.click("#stop");
    expect(await page.evaluate("pending")).toEqual([LOST, LOST, LOST]);
    await popup.close();
    await eventually(() => expect(wine.processes()).toEqual(NO_PROCESSES));
  });

  test("a kernel that crashes costs only its session", async () => {
    const page = await rig.openAlone();
    const crashed = await page.evaluate(() =>
      outcome(async () => {
        const gpu = await cl.open();
        const { kernels } = await gpu.build("kernel void wild(global int* x, ulong far) { x[far] = 1; }");
        kernels.wild(1, gpu.buffer(Int32Array, 1), 1n << 50n);
        await gpu.finish();
      }),
    );
    expect(crashed).toEqual(LOST);
    expect(await page.evaluate("jobs.twice()")).toEqual([2, 4, 6]);
  });

  test("the limits on a site's sessions and on time hold", async () => {
    const page = await rig.openAlone({ limits: { sessionsPerOrigin: 1 } });
    await page.evaluate("jobs.twice()");
    const second = await rig.open();
    expect(await second.evaluate("outcome(jobs.twice)")).toMatchObject({ name: "PAGECL_LIMIT" });
    rig.settle({ limits: { waitSeconds: 1 } });
    // On a busy machine the limit can already end the build.
    const errors = await (await rig.open()).evaluate("outcome(() => jobs.endless().then(() => pending))");
    expect([errors].flat()[0].message).toMatch(/within 1 s.*waitSeconds/);
  });

  test("more printf than a pipe would hold arrives whole, before the wait ends", async () => {
    const lines = await (await rig.openAlone()).evaluate(async () => {
      let text = "";
      cl.addEventListener("printf", ({ detail }) => {
        text += detail.text;
      });
      const gpu = await cl.open();
      const { kernels } = await gpu.build(
        'kernel void say() { printf("item %05d of many\\n", (int)get_global_id(0)); }',
      );
      kernels.say(20_000);
      await gpu.finish();
      return text.split("\n").slice(0, -1).sort();
    });
    expect(lines).toEqual(Array.from({ length: 20_000 }, (_, id) => `item ${String(id).padStart(5, "0")} of many`));
  });

  test("large transfers go by stripes", async () => {
    const page = await rig.openAlone({}, "/stripes");
    expect(await page.evaluate("openWithStripes(cl).then(everyWay)")).toEqual(["striped", "plain"]);
  });

  test("on Windows the first-run page names the setup program, and no command of Linux's", async () => {
    const page = await rig.launched.browser.newPage();
    await page.evaluateOnNewDocument("chrome.runtime.getPlatformInfo = async () => ({ os: 'win' })");
    await page.goto(`${rig.launched.extensionOrigin}/first-run.html`);
    await page.click("#install summary");
    await eventually(async () =>
      expect(await page.evaluate("document.body.innerText")).toMatch(/pagecl-[\d.]+-setup\.exe/),
    );
    expect(await page.evaluate("document.body.innerText")).not.toContain("./run");
  });
}

function apiTests(rig, lane, place, mode) {
  test(`the API suite passes with the lane set to ${lane}, on a page that is ${place}, with ${mode} calls`, async () => {
    const server = await serveCases();
    rig.settle({ lane }, server.origin);
    const cases = await openCases(rig.launched.browser, server.origin, place, mode);
    expect(cases.lane.name, cases.lane.reason).toBe(lane === "port" ? "port" : "shared");
    const failures = {};
    for (const suite of API) {
      for (const name of Object.keys(SUITES[suite]).filter((name) => name !== FALSE_UNDER_WINE)) {
        const failure = await cases.command("run", suite, name);
        if (failure !== "") failures[name] = failure;
      }
    }
    expect(failures).toEqual({});
    const exercised = await cases.command("exercised");
    expect(expandedCalls.map(({ name }) => name).filter((name) => !exercised.includes(name))).toEqual([]);
    await cases.page.close();
    await server.close();
  });
}

export function browserTests(wine) {
  describe("Chromium", () => {
    const rig = useWindowsHost(wine, "chromium", { firstRun: true });
    sessionTests(wine, rig);
    apiTests(rig, "auto", "isolated", "blocking");
    apiTests(rig, "port", "plain", "async");
  });

  describe("Firefox", () => {
    const rig = useWindowsHost(wine, "firefox", {});
    test("a profile in an unusual place uses the port, until install --profile names it", async () => {
      const laneOf = async (page) => page.evaluate("jobs.twice().then((values) => ({ values, ...cl.lane }))");
      const reason = expect.stringContaining("pagecl install --profile");
      expect(await laneOf(await rig.openAlone())).toEqual({ values: [2, 4, 6], name: "port", reason });
      await wine.run([HOST, "install", "--profile", windowsPath(rig.launched.profile)]);
      expect(await laneOf(await rig.open())).toEqual({ values: [2, 4, 6], name: "shared", reason: "" });
    });
  });
}
