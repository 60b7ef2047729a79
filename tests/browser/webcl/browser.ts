import { join } from "node:path";
import type { Page } from "puppeteer-core";
import { afterAll, beforeAll } from "vitest";
import { type Launched, launch } from "../../../tools/browser/launch.ts";
import { type Server, serve } from "../../../tools/browser/serve.ts";

/** Opens page/index.html for the tests of a group. The result runs a function in it. */
export function openPage(browser) {
  let server: Server;
  let launched: Launched;
  let page: Page;
  beforeAll(async () => {
    server = await serve({ root: join(import.meta.dirname, "page") });
    launched = await launch({ browser, allow: [server.origin] });
    page = await launched.browser.newPage();
    await page.goto(server.origin, { timeout: 120_000 });
  });
  afterAll(async () => {
    await launched?.close();
    await server?.close();
  });
  const inPage = (script, ...values) => page.evaluate(script, ...values);
  inPage.reload = () => page.reload({ timeout: 120_000 });
  return inPage;
}
