import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BROWSERS, HOST_PROGRAM, launch } from "../../../tools/browser/launch.ts";
import { serve } from "../../../tools/browser/serve.ts";
import { ROOT } from "../../../tools/shell.ts";
import { eventually } from "../harness/rig.ts";
import { FIRST_CALL } from "./injection.ts";

test.each(BROWSERS)(
  "%s: a page that loads at the moment of installation computes in its first script",
  async (name) => {
    const server = await serve({ pages: { "/": FIRST_CALL } });
    const { browser, env, profile, close } = await launch({ browser: name, extension: false, allow: [server.origin] });
    onTestFinished(() => close().then(server.close));
    const where = name === "chromium" ? ["--profile", profile] : [];
    execFileSync(HOST_PROGRAM, ["install", "--browser", name, ...where], { env });
    const page = await browser.newPage();
    await browser.installExtension(join(ROOT, "build/extension", name));
    await page.goto(`${server.origin}/`).catch(() => {});
    await eventually(async () => expect(await page.evaluate("platforms")).toBeGreaterThan(0));
  },
);
