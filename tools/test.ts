/**
 * `./run test [--wide] [PATH]... [-t NAME]` builds what it needs, and ends with the line "N passed, N failed".
 *
 * Alone it runs every linter and every test outside tests/wide, and with `--wide` the tests inside. Paths choose
 * suites, and `-t` the tests whose names hold NAME.
 */
import { readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type Check, quickChecks, tidyChecks } from "./checks.ts";
import { compile, configure, SANITIZED } from "./cmake.ts";
import { nativeDrivers } from "./pocl.ts";
import { capture, npmProgram, ROOT, run } from "./shell.ts";

const { values, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: { wide: { type: "boolean" }, name: { type: "string", short: "t" } },
});
const total = { passed: 0, failed: 0 };
const started = Date.now();

function heading(title: string): void {
  console.log(`\n== ${title} (at ${Math.round((Date.now() - started) / 1000)} s)`);
}

/** A run of GoogleTest programs counts as their tests, and anything else as one. */
async function runCheck(check: Check): Promise<void> {
  const { ok, output } = await check.run();
  const count = (word: string): number =>
    [...output.matchAll(new RegExp(`\\[ +${word} +] (\\d+) tests?`, "g"))].reduce((sum, [, n]) => sum + Number(n), 0);
  total.passed += count("PASSED") || Number(ok);
  total.failed += count("FAILED") || Number(!ok);
  console.log(ok ? `ok ${check.name}` : `FAILED ${check.name}\n${output}`);
}

function googleTests(tree: string): Check {
  const args = ["--test-dir", join(tree, "tests/host"), "--verbose", "--no-tests=error"];
  return {
    name: `GoogleTest in ${tree}`,
    run: () => capture("ctest", args, { ...nativeDrivers(), GTEST_FILTER: `*${values.name ?? ""}*` }),
  };
}

async function runChecks(checks: Check[]): Promise<void> {
  const next = checks.values();
  const runner = async (): Promise<void> => {
    for (const check of next) await runCheck(check);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, runner));
}

function runVitest(selection: string[]): void {
  const file = join(ROOT, "build/vitest.json");
  rmSync(file, { force: true });
  let exitedWell = true;
  try {
    run(npmProgram("vitest"), [
      "run",
      ...selection,
      "--reporter=default",
      "--reporter=json",
      `--outputFile.json=${file}`,
    ]);
  } catch {
    exitedWell = false;
  }
  const report: Record<`num${"Total" | "Passed" | "Failed"}Tests`, number> = JSON.parse(readFileSync(file, "utf8"));
  total.passed += report.numPassedTests;
  // A test that was skipped has not passed, unless -t left it out.
  const failed = values.name ? report.numFailedTests : report.numTotalTests - report.numPassedTests;
  total.failed += Math.max(failed, exitedWell ? 0 : 1);
}

const everything = !values.wide && !values.name && paths.length === 0;
const wide = values.wide || paths.some((path) => path.includes("tests/wide"));
const isChosen = (word: string): boolean => (paths.length === 0 ? !wide : paths.some((path) => path.includes(word)));

heading("Building");
const options = [
  "TESTS",
  ...(wide || isChosen("site") ? ["SITE"] : []),
  ...(wide || isChosen("bench") ? ["BENCH"] : []),
];
run(npmProgram("tsx"), ["tools/build.ts", ...options.flatMap((option) => ["--with", option])]);
if (isChosen("fuzz")) {
  configure(SANITIZED);
  compile(SANITIZED);
}

if (everything) {
  heading("Linters, and GoogleTest without and with sanitizers");
  const linters = [...tidyChecks("build"), ...tidyChecks(SANITIZED, ["tests/fuzz"]), ...quickChecks()];
  await runChecks([...linters, googleTests("build"), googleTests(SANITIZED)]);
} else if (isChosen("tests/host")) {
  await runCheck(googleTests("build"));
}

if (paths.length === 0 || paths.some((path) => !path.includes("tests/host"))) {
  heading("Vitest");
  const project = paths.length > 0 && !values.wide ? [] : ["--project", wide ? "wide" : "main"];
  runVitest([...project, ...paths, ...(values.name ? ["-t", values.name] : [])]);
}

heading("Done");
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 || total.passed === 0 ? 1 : 0;
