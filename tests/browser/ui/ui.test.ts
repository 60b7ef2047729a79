import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { BROWSERS } from "../../../tools/browser/launch.ts";
import { npmProgram, ROOT } from "../../../tools/shell.ts";
import { until, useRig } from "../harness/rig.ts";
import { injectionPages, injectionTests } from "./injection.ts";
import { onceTests } from "./once.ts";
import { optionsPages, optionsTests } from "./options.ts";
import { popupPages, popupTests } from "./popup.ts";
import { promptPages, promptTests } from "./prompt.ts";

describe.each(BROWSERS)("%s", (browser) => {
  const rig = useRig(
    browser,
    { ...promptPages, ...popupPages, ...injectionPages, ...optionsPages },
    { firstRun: true },
  );

  test("the first-run page opens by itself and runs a kernel", async () => {
    await until(() => rig.ownPage.evaluate("document.querySelector('#verdict')?.textContent"));
    expect(await rig.ownPage.evaluate("document.body.innerText")).toMatch(/numbers squared on .*\s+PageCL works\./);
  });
  describe("the prompt", () => promptTests(browser, rig));
  describe("Allow once", () => onceTests(rig));
  describe("the popup", () => popupTests(browser, rig));
  describe("only on sites that are turned on", () => injectionTests(rig));
  describe("the options page", () => optionsTests(browser, rig));
});

test("web-ext finds nothing wrong with the Firefox extension", () => {
  const args = ["lint", "--source-dir", "build/extension/firefox", "--output", "json", "--no-config-discovery"];
  const env = { ...process.env, NO_UPDATE_NOTIFIER: "1" };
  const report = execFileSync(npmProgram("web-ext"), args, { cwd: ROOT, env, encoding: "utf8" });
  expect(JSON.parse(report)).toMatchObject({ errors: [], warnings: [] });
});
