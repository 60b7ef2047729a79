/** The API and WebCL suites of tests/browser, confined, on each driver. */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { capture, npmProgram, ROOT } from "../../../tools/shell.ts";
import { DRIVERS } from "./installed.ts";

const FILES = ["tests/browser/api/api.test.ts", "tests/browser/webcl/webcl.test.ts"];
/** One browser and one lane are enough, since neither changes what reaches the driver. */
const CHOSEN = "^chromium, lane auto isolated, blocking |^WebCL in chromium ";

/** The cases that need what a driver lacks, as native-faults.test.ts shows, by the start of their names. */
const CANNOT_PASS = {
  Rusticl: [
    // It cannot link.
    "units compile with the page's headers",
    // It has no doubles.
    "scalars and vectors of every type",
    "typedefs are converted",
    "doubles need KHR_fp64",
    // Its work-groups hold 32 items.
    "256 bytes of local memory",
    // It has no out-of-order queues.
    "an out-of-order queue follows",
    "a launch behind a user event keeps the arguments",
    // It cuts long loops short.
    "a callback can set the user event",
    // The cases above end before some of their calls.
    "every offered call has run",
  ],
};

/** The suites themselves run on the default device, which is a PoCL with `cbs`. */
const OTHER_DRIVERS = Object.keys(DRIVERS).filter((driver) => driver !== "PoCL 7");

test.each(OTHER_DRIVERS)("on %s every case passes, unless it needs what the driver lacks", async (driver) => {
  const file = join(ROOT, `build/driver-${driver.replace(/\W+/g, "-")}.json`);
  rmSync(file, { force: true });
  const args = ["run", ...FILES, "-t", CHOSEN, "--maxWorkers=1", "--reporter=json", `--outputFile=${file}`];
  const { output } = await capture(npmProgram("vitest"), args, DRIVERS[driver]());

  const cases = JSON.parse(readFileSync(file, "utf8"))
    .testResults.flatMap(({ assertionResults }) => assertionResults)
    .filter(({ fullName }) => new RegExp(CHOSEN).test(fullName));
  expect(cases.length, output).toBeGreaterThan(100);
  const failed = cases.filter(({ status }) => status !== "passed");
  const excused = CANNOT_PASS[driver] ?? [];
  const unexcused = failed.filter(({ title }) => !excused.some((start) => title.startsWith(start)));
  expect(unexcused.map(({ title, failureMessages }) => `${title}: ${failureMessages[0]}`)).toEqual([]);
});
