import { writeFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launch } from "../../../tools/browser/launch.ts";
import { hostProcesses, memoryOf } from "../../../tools/processes.ts";
import { openCases, serveCases } from "../../browser/api/site.ts";
import { SUITES } from "../../browser/api/suites.ts";

const MIB = 2 ** 20;
/** Written to /proc/PID/clear_refs, this resets the process's peak memory. */
const RESET_PEAK = "5";
const NAMES = Object.keys(SUITES.load);
const named = (start) => NAMES.find((name) => name.startsWith(start));
/** How far each case may raise the peak memory of the supervisor and the worker together. */
const ALLOWANCES = { [named("100 MiB")]: 164 * MIB, [named("1 MiB")]: 64 * MIB, [named("60,000")]: 64 * MIB };

let server;
beforeAll(async () => {
  server = await serveCases();
});
afterAll(() => server.close());

const hostsOf = ({ browser }) => Object.values(hostProcesses(browser.process().pid)).flat();

describe.each([
  ["chromium", "auto", "blocking", NAMES],
  ["chromium", "port", "async", [named("100 MiB")]],
  ["firefox", "auto", "async", [named("100 MiB"), named("an everyday loop")]],
  ["firefox", "port", "blocking", [named("100 MiB")]],
])("%s, lane %s, %s", (browser, lane, mode, names) => {
  let launched;
  beforeAll(async () => {
    const args = browser === "chromium" ? ["--js-flags=--expose-gc"] : [];
    launched = await launch({ browser, lane, allow: [server.origin], args });
  });
  afterAll(() => launched.close());

  test.each(names)("%s", async (name) => {
    const earlier = hostsOf(launched);
    const { page, command } = await openCases(launched.browser, server.origin, "isolated", mode);
    // A first build loads the compiler, whose memory must not count against the case.
    await command("run", "kernels", "a launch with an argument never set gives its index and name");
    const pids = hostsOf(launched).filter((pid) => !earlier.includes(pid));
    const total = (field) => pids.reduce((sum, pid) => sum + memoryOf(pid, field), 0);
    for (const pid of pids) writeFileSync(`/proc/${pid}/clear_refs`, RESET_PEAK);
    const before = total("VmRSS");
    expect(await command("run", "load", name)).toBe("");
    expect(pids).toHaveLength(2);
    if (name in ALLOWANCES) expect(total("VmHWM") - before).toBeLessThan(ALLOWANCES[name]);
    await page.close();
  });
});
