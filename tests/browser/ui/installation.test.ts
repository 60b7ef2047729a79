import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BROWSERS, HOST_PROGRAM, launch } from "../../../tools/browser/launch.ts";
import { serve } from "../../../tools/browser/serve.ts";
import { ROOT } from "../../../tools/shell.ts";
import { chromiumOnly, eventually, ownPages, until } from "../harness/rig.ts";
import { promptDriver } from "./drivers.ts";
import { FIRST_CALL } from "./injection.ts";

describe.each(BROWSERS)("%s", (name) => {
  const folder = join(ROOT, "build/extension", name);
  let [server, launched, off] = [];
  beforeAll(async () => {
    server = await serve({ pages: { "/": FIRST_CALL, "/blank": "" } });
    off = server.originAt("other.test");
    const settings = { sites: [{ origin: off, access: "off" }] };
    launched = await launch({ browser: name, extension: false, allow: [server.origin], settings });
    const where = name === "chromium" ? ["--profile", launched.profile] : [];
    execFileSync(HOST_PROGRAM, ["install", "--browser", name, ...where], { env: launched.env });
  });
  afterAll(() => launched.close().then(server.close));

  async function hasScripts(origin) {
    const page = await launched.browser.newPage();
    await page.goto(`${origin}/blank`);
    return page.evaluate("'pagecl' in window").finally(() => page.close());
  }

  test("a page that loads at the moment of installation computes in its first script", async () => {
    const page = await launched.browser.newPage();
    await launched.browser.installExtension(folder);
    await page.goto(`${server.origin}/`).catch(() => {});
    await eventually(async () => expect(await page.evaluate("platforms")).toBeGreaterThan(0));
  });

  test("after an update, a site that is off gets no scripts even while the settings cannot be read", async () => {
    const stored = readFileSync(launched.settingsFile);
    writeFileSync(launched.settingsFile, "{ damaged");
    await launched.browser.installExtension(folder);
    const firstRun = await until(async () => (await ownPages(launched.browser, "first-run.html"))[0]);
    await eventually(async () => expect(await firstRun.evaluate("document.body.innerText")).toContain("settings.json"));
    expect(await hasScripts(off)).toBe(false);

    writeFileSync(launched.settingsFile, stored);
    await firstRun.evaluate("setTimeout(() => document.querySelector('#again').click())");
    await eventually(async () => expect(await hasScripts(server.origin)).toBe(true));
    expect(await hasScripts(off)).toBe(false);
  });

  chromiumOnly(name, "no driver can open a private window in Firefox", () => {
    test("in a private window the prompt offers no answer that would be stored", async () => {
      const { browser, settingsFile } = launched;
      const devtools = await browser.target().createCDPSession();
      await devtools.send("Extensions.loadUnpacked", { path: folder, enableInIncognito: true });
      await eventually(async () => expect(await hasScripts(server.origin)).toBe(true));
      const stored = readFileSync(settingsFile, "utf8");
      const worker = await (await browser.waitForTarget((it) => it.type() === "service_worker")).worker();
      const url = `${server.originAt("third.test")}/blank`;
      await worker.evaluate((url) => chrome.windows.create({ url, incognito: true }), url);
      const page = await (await browser.waitForTarget((it) => it.url() === url)).page();
      await page.evaluate("void (window.asked = cl.devices().then(({ length }) => length > 0))");

      const text = await promptDriver({ ownPages: (file) => ownPages(browser, file) }).press("#once");
      expect(text).toMatch(/private window.*\s+Not now\s+Allow once$/);
      expect(await page.evaluate("asked")).toBe(true);
      expect(readFileSync(settingsFile, "utf8")).toBe(stored);
    });
  });
});
