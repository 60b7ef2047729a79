/**
 * `./run test [--wide] [PATH]... [-t NAME]` builds what it needs, and ends with the line "N passed, N failed".
 *
 * Alone it runs the quick linters and the tests outside tests/wide, but for their `VARIANTS`. With `--wide` it runs all
 * the rest: clang-tidy, the sanitizers, tests/wide and those variants. Paths choose whole suites, and `-t` the tests
 * whose names hold NAME.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, normalize } from "node:path";
import { parseArgs } from "node:util";
import { type Check, quickChecks, tidyChecks } from "./checks.ts";
import { compile, configure, SANITIZED } from "./cmake.ts";
import { nativeDrivers } from "./pocl.ts";
import { capture, npmProgram, ROOT, run } from "./shell.ts";

/** Words in the name of a test that repeats another in a second browser, on a second lane or on a second database. */
const VARIANTS = "firefox|lane port|on MariaDB";

interface VitestReport {
  testResults: { assertionResults: { fullName: string; status: string }[] }[];
}

const { values, positionals: paths } = parseArgs({
  allowPositionals: true,
  options: { wide: { type: "boolean" }, name: { type: "string", short: "t" } },
});
const wide = values.wide || paths.some((path) => path.includes("tests/wide"));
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

/** Runs the tests of `selection` whose names match the regular expression `names`. */
async function runVitest(selection: string[], names = values.name ?? ""): Promise<void> {
  const file = join(ROOT, "build/vitest.json");
  rmSync(file, { force: true });
  const reporters = ["--reporter=default", "--reporter=json", `--outputFile.json=${file}`];
  const vitest = spawn(npmProgram("vitest"), ["run", ...selection, ...(names ? ["-t", names] : []), ...reporters], {
    cwd: ROOT,
    env: { ...(wide && { PAGECL_SITE_ENGINES: "SQLite,MariaDB" }), ...process.env },
    stdio: "inherit",
  });
  const [status] = await once(vitest, "exit");
  const report: VitestReport = JSON.parse(readFileSync(file, "utf8"));
  const tests = report.testResults.flatMap(({ assertionResults }) => assertionResults);
  const chosen = tests.filter(({ fullName }) => new RegExp(names).test(fullName));
  const passed = chosen.filter((test) => test.status === "passed").length;
  total.passed += passed;
  // A chosen test that was skipped has not passed, and a suite that could not start has failed.
  total.failed += Math.max(chosen.length - passed, status === 0 ? 0 : 1);
}

async function runQuickPart(): Promise<void> {
  heading("Vitest, GoogleTest and the quick linters");
  const checks = runChecks([...quickChecks(), googleTests("build")]);
  await runVitest(["--project", "main"], `^(?![^]*(${VARIANTS}))`);
  await checks;
}

async function runWidePart(): Promise<void> {
  heading("tests/wide, clang-tidy and GoogleTest with sanitizers");
  const checks = runChecks([googleTests(SANITIZED), ...tidyChecks("build"), ...tidyChecks(SANITIZED, ["tests/fuzz"])]);
  await runVitest(["--project", "wide"]);
  heading("The variants of the other tests");
  await runVitest(["--project", "main"], VARIANTS);
  await checks;
}

async function runChosenPart(): Promise<void> {
  if (reaches("tests/host/")) await runCheck(googleTests("build"));
  if (paths.length > 0 && paths.every((path) => path.includes("tests/host"))) return;
  heading("Vitest");
  await runVitest(paths.length > 0 || wide ? paths : ["--project", "main"]);
}

/** Whether the paths choose something at or under `place`. No paths choose everything. */
function reaches(place: string): boolean {
  return paths.length === 0 || paths.some((path) => path.includes(place) || place.includes(normalize(path)));
}

heading("Building");
const options = ["TESTS"];
if (wide || reaches("tests/site/") || reaches("tests/compat/")) options.push("SITE");
if (wide) options.push("BENCH");
run(npmProgram("tsx"), [
  "tools/build.ts",
  ...(wide ? ["--built-in"] : []),
  ...options.flatMap((option) => ["--with", option]),
]);
if (wide) run(npmProgram("tsx"), ["bench/build.ts"]);
if (wide && reaches("tests/wide/fuzz.test.ts")) {
  configure(SANITIZED);
  compile(SANITIZED);
}

if (values.name || paths.length > 0) await runChosenPart();
else if (wide) await runWidePart();
else await runQuickPart();

heading("Done");
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 || total.passed === 0 ? 1 : 0;
