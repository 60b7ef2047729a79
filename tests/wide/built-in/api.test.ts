/** The API and WebCL suites of tests/browser on the built-in CPU device. */
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launch } from "../../../tools/browser/launch.ts";
import { openCases, serveCases } from "../../browser/api/site.ts";
import { SUITES } from "../../browser/api/suites.ts";
import { openPage } from "../../browser/webcl/browser.ts";
import { events } from "../../browser/webcl/events.ts";
import { interfaces } from "../../browser/webcl/interfaces.ts";
import { kernels, language } from "../../browser/webcl/kernels.ts";
import { pictures } from "../../browser/webcl/pictures.ts";
import { BUILT_IN } from "./rig.ts";

const ALL = Object.keys(SUITES).filter((name) => name !== "load");
const TRANSPORT = ["buffers", "events"];

const SETUPS = [
  [
    "chromium",
    [
      ["isolated", "blocking", ALL],
      ["plain", "async", ALL],
      ["isolated#worker", "blocking", TRANSPORT],
      ["plain#worker", "async", TRANSPORT],
    ],
  ],
  [
    "firefox",
    [
      ["isolated", "blocking", ALL],
      ["plain", "async", TRANSPORT],
    ],
  ],
];

let server;
beforeAll(async () => {
  server = await serveCases(BUILT_IN.pages());
});
afterAll(() => server.close());

describe.each(SETUPS)("built in, %s", (browser, places) => {
  let launched;
  beforeAll(async () => {
    launched = await launch({ browser, ...BUILT_IN.launch });
  });
  afterAll(() => launched.close());

  describe.each(places)("%s, %s", (place, mode, suites) => {
    let cases;
    beforeAll(async () => {
      cases = await openCases(launched.browser, server.origin, place, mode, BUILT_IN.prepare);
    });
    afterAll(() => cases.page.close());

    for (const suite of suites) {
      for (const name of Object.keys(SUITES[suite])) {
        test(name, async () => expect(await cases.command("run", suite, name)).toBe(""));
      }
    }
  });
});

describe.each(["chromium", "firefox"])("built in, WebCL in %s", (browser) => {
  const inPage = openPage(browser, BUILT_IN);
  for (const group of [interfaces, events, kernels, language, pictures]) group(inPage);
});
