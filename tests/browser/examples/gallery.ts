/** Drives the built gallery as a user does. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { type Launched, launch } from "../../../tools/browser/launch.ts";
import { type Server, serve } from "../../../tools/browser/serve.ts";
import { ROOT } from "../../../tools/shell.ts";
import { ownPages, until } from "../harness/rig.ts";
import { openPopup } from "../ui/drivers.ts";
import { driver } from "./driver.ts";

/** One browser for a test file. The result opens an example; an uncaught error in it fails the test. */
export function useGallery(options) {
  let server: Server;
  let launched: Launched;
  let ownPage;
  const pages = [];
  const errors = [];
  beforeAll(async () => {
    server = await serve({ root: join(ROOT, "build/examples") });
    const sites = [{ origin: server.originAt("example.test"), top: server.originAt("example.test"), access: "deny" }];
    launched = await launch({ settings: options.firstRun ? {} : { sites }, ...options });
    if (options.firstRun) ownPage = await until(async () => (await ownPages(launched.browser, "first-run.html"))[0]);
    launched.allow(server.origin);
  });
  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await launched?.close();
    await server?.close();
  });

  const open = async (path, host = "localhost") => {
    const page = await launched.browser.newPage();
    pages.push(page);
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`${server.originAt(host)}/${path}`, { timeout: 120_000 });
    return driver(page);
  };
  /** Gives the gallery a machine that fails as it starts, as one that is down does. */
  open.addDownMachine = (name, isDefault) => {
    const settings = JSON.parse(readFileSync(launched.settingsFile, "utf8"));
    const machines = [{ name, command: ["false"], sites: [{ origin: server.origin, default: isDefault }] }];
    writeFileSync(launched.settingsFile, JSON.stringify({ ...settings, machines }));
    onTestFinished(() => writeFileSync(launched.settingsFile, JSON.stringify(settings)));
  };
  /** Needs `firstRun`, whose page is the way to the popup. */
  open.stopFromToolbar = async (page) => {
    const popup = await openPopup({ ownPage }, page);
    await popup.shows("Lane");
    await popup.click("#stop");
    await popup.shows("This tab is stopped");
    await popup.close();
  };
  return open;
}
