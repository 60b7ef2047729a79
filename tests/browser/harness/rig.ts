/** One browser and one server for a group of tests. Each test starts with empty settings and no tabs. */
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, describe, vi } from "vitest";
import { launch } from "../../../tools/browser/launch.ts";
import { serve } from "../../../tools/browser/serve.ts";
import { hostProcesses } from "../../../tools/processes.ts";

const PATIENCE_MS = 60_000;

/** Resolves to the first truthy value of `probe`. */
export function until(probe) {
  return vi.waitUntil(probe, { timeout: PATIENCE_MS, interval: 50 });
}

/** Retries `assertions` until they pass. */
export function eventually(assertions) {
  return vi.waitFor(assertions, { timeout: PATIENCE_MS, interval: 50 });
}

/** Declares cases that Firefox cannot run. The reason becomes part of their names. */
export function chromiumOnly(browser, reason, declare) {
  if (browser === "chromium") describe(`in Chromium only, since ${reason}`, declare);
}

const PRELUDE =
  '<!doctype html><title>Test</title><script src="/raw-channel.js"></script><script src="/jobs.js"></script>';

export function html(body = "", headers = {}) {
  return { body: PRELUDE + body, headers };
}

/** The open pages of the extension with this file name. Firefox does not tell the driver their addresses. */
export async function ownPages(browser, file) {
  const all = await browser.pages();
  const paths = await Promise.all(all.map((page) => page.evaluate("location.pathname").catch(() => "")));
  return all.filter((_, index) => paths[index] === `/${file}`);
}

export function useRig(browser, pages = {}, options = {}) {
  const rig = {
    /** A public https origin, and another one. */
    site: "",
    other: "",
    /** The same pages on http://localhost. */
    local: "",
    launched: undefined,
    /** The first-run page, if `options` asks for it. */
    ownPage: undefined,

    async open(path = "/", origin = rig.site) {
      const page = await rig.launched.browser.newPage();
      await page.goto(origin + path, { timeout: 120_000 });
      return page;
    },

    ownPages: (file) => ownPages(rig.launched.browser, file),

    readSettings: () => JSON.parse(readFileSync(rig.launched.settingsFile, "utf8")),

    writeSettings(fields) {
      writeFileSync(`${rig.launched.settingsFile}.new`, JSON.stringify({ version: 1, ...fields }));
      renameSync(`${rig.launched.settingsFile}.new`, rig.launched.settingsFile);
    },

    allow: (origin = rig.site, top = origin) => rig.launched.allow(origin, top),
    processes: () => hostProcesses(rig.launched.browser.process().pid),
  };

  let servers = [];
  let kept = [];
  beforeAll(async () => {
    const content = { root: import.meta.dirname, pages: { "/": html(), ...pages } };
    servers = [await serve({ ...content, https: true }), await serve(content)];
    [rig.site, rig.local] = servers.map(({ origin }) => origin);
    rig.other = servers[0].originAt("other.test");
    rig.launched = await launch({ browser, ...options });
    if (options.firstRun) rig.ownPage = await until(async () => (await rig.ownPages("first-run.html"))[0]);
    kept = await rig.launched.browser.pages();
  });
  afterEach(async () => {
    const opened = (await rig.launched.browser.pages()).filter((page) => !kept.includes(page));
    // A prompt closes by itself with its tab.
    for (const page of opened) await page.close().catch(() => {});
    await until(async () => (await rig.ownPages("prompt.html")).length === 0);
    // Firefox opens the next tab in the window that had the focus last, even one that is closing.
    await kept[0].bringToFront();
    rig.writeSettings({ sites: [] });
  });
  afterAll(async () => {
    await rig.launched?.close();
    for (const server of servers) await server.close();
  });
  return rig;
}

/** Adds a frame to a page, and gives its driver. */
export async function addFrame(page, attributes) {
  const element = await page.evaluateHandle(async (attributes) => {
    const frame = Object.assign(document.createElement("iframe"), attributes);
    await new Promise((resolve) => {
      frame.onload = resolve;
      document.body.append(frame);
    });
    return frame;
  }, attributes);
  return element.contentFrame();
}
