import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { expandedCalls } from "../../../protocol/generator/model.ts";
import { launch } from "../../../tools/browser/launch.ts";
import { openCases, serveCases } from "./site.ts";
import { SUITES } from "./suites.ts";

const ALL = ["objects", "buffers", "images", "programs", "kernels", "events", "failures", "legal", "everyday"];
/** The suites whose outcome depends on how bytes and waits travel. */
const TRANSPORT = ["buffers", "events"];

/** Each way of reaching the host, by browser and lane setting. */
const SETUPS = [
  [
    "chromium",
    "auto",
    [
      ["isolated", "blocking", ALL],
      ["plain", "async", [...ALL, "numerical"]],
      ["plain", "blocking", [...TRANSPORT, "failures"]],
      ["plain#worker", "blocking", [...TRANSPORT, "failures", "everyday"]],
    ],
  ],
  [
    "chromium",
    "port",
    [
      ["plain", "async", ALL],
      ["plain", "blocking", TRANSPORT],
      ["isolated#worker", "blocking", TRANSPORT],
    ],
  ],
  [
    "firefox",
    "auto",
    [
      ["plain", "blocking", ALL],
      ["isolated", "async", [...TRANSPORT, "numerical"]],
      ["isolated", "blocking", TRANSPORT],
      ["plain#worker", "async", TRANSPORT],
    ],
  ],
  [
    "firefox",
    "port",
    [
      ["plain", "async", ALL],
      ["plain", "blocking", TRANSPORT],
    ],
  ],
];

let server;
beforeAll(async () => {
  server = await serveCases();
});
afterAll(() => server.close());

describe.each(SETUPS)("%s, lane %s", (browser, lane, places) => {
  let launched;
  beforeAll(async () => {
    launched = await launch({ browser, lane, allow: [server.origin] });
  });
  afterAll(() => launched.close());

  describe.each(places)("%s, %s", (place, mode, suites) => {
    let cases;
    beforeAll(async () => {
      cases = await openCases(launched.browser, server.origin, place, mode);
    });
    afterAll(() => cases.page.close());

    test("the session is on the expected lane", () => {
      expect(cases.lane).toEqual(
        lane === "port" ? { name: "port", reason: "PageCL's settings force the port" } : { name: "shared", reason: "" },
      );
    });

    for (const suite of suites) {
      for (const name of Object.keys(SUITES[suite])) {
        test(name, async () => expect(await cases.command("run", suite, name)).toBe(""));
      }
    }

    if (suites === ALL) {
      test("every offered call has run on the driver", async () => {
        const exercised = await cases.command("exercised");
        expect(expandedCalls.map(({ name }) => name).filter((name) => !exercised.includes(name))).toEqual([]);
      });
    }
  });
});
