import { join } from "node:path";
import type { Page } from "puppeteer-core";
import { afterAll, beforeAll } from "vitest";
import { type Launched, launch } from "../../../tools/browser/launch.ts";
import { ISOLATED, type Server, serve } from "../../../tools/browser/serve.ts";

/** Opens page/index.html for the tests of a group. The result runs a function in it. */
export function openPage(browser, builtIn = undefined) {
  let server: Server;
  let launched: Launched;
  let page: Page;
  beforeAll(async () => {
    server = await serve({
      root: join(import.meta.dirname, "page"),
      ...(builtIn && { pages: builtIn.pages(), headers: ISOLATED }),
    });
    launched = await launch({ browser, allow: [server.origin], ...builtIn?.launch });
    page = await launched.browser.newPage();
    await page.goto(server.origin, { timeout: 120_000 });
    await builtIn?.prepare(page);
  });
  afterAll(async () => {
    await launched?.close();
    await server?.close();
  });
  const inPage = (script, ...values) => page.evaluate(script, ...values);
  inPage.reload = async () => {
    await page.reload({ timeout: 120_000 });
    await builtIn?.prepare(page);
  };
  return inPage;
}
