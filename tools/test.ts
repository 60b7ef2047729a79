/** `./run test`: builds everything, runs every linter and test, and ends with the line "N passed, N failed". */
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Check, quickChecks, tidyChecks } from "./checks.ts";
import { compile, configure, SANITIZED } from "./cmake.ts";
import { capture, npmProgram, ROOT, run } from "./shell.ts";

const total = { passed: 0, failed: 0 };
const started = Date.now();

function heading(title: string): void {
  console.log(`\n== ${title} (at ${Math.round((Date.now() - started) / 1000)} s)`);
}

/** A GoogleTest program counts as its tests, and anything else as one. */
async function runCheck(check: Check): Promise<void> {
  const { ok, output } = await check.run();
  const count = (word: string): number => Number(new RegExp(`\\[ +${word} +] (\\d+) tests?`).exec(output)?.[1] ?? 0);
  total.passed += count("PASSED") || Number(ok);
  total.failed += count("FAILED") || Number(!ok);
  console.log(ok ? `ok ${check.name}` : `FAILED ${check.name}\n${output}`);
}

function googleTests(tree: string): Check[] {
  const programs = readdirSync(join(ROOT, tree, "bin")).filter((name) => name.endsWith("-tests"));
  if (programs.length === 0) throw new Error(`${tree} has no test programs`);
  const env = {
    RC_PARAMS: "seed=1 max_success=500",
    POCL_CACHE_DIR: join(ROOT, "build/test-kernels"),
    LSAN_OPTIONS: `suppressions=${join(ROOT, "tests/host/driver-leaks.txt")}`,
  };
  return programs.map((name) => ({
    name: `${tree}/bin/${name}`,
    run: () => capture(join(tree, "bin", name), [], env),
  }));
}

async function runChecks(checks: Check[]): Promise<void> {
  const next = checks.values();
  const runner = async (): Promise<void> => {
    for (const check of next) await runCheck(check);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, runner));
}

function runVitest(): void {
  const file = join(ROOT, "build/vitest.json");
  rmSync(file, { force: true });
  let exitedWell = true;
  try {
    run(npmProgram("vitest"), ["run", "--reporter=default", "--reporter=json", `--outputFile.json=${file}`]);
  } catch {
    exitedWell = false;
  }
  const report: { numTotalTests: number; numPassedTests: number } = JSON.parse(readFileSync(file, "utf8"));
  total.passed += report.numPassedTests;
  // A test that was skipped has not passed.
  total.failed += Math.max(report.numTotalTests - report.numPassedTests, exitedWell ? 0 : 1);
}

heading("Building");
run(npmProgram("tsx"), ["tools/build.ts", ...["TESTS", "SITE", "BENCH"].flatMap((option) => ["--with", option])]);
configure(SANITIZED);
compile(SANITIZED);

heading("Linters, and GoogleTest without and with sanitizers");
const linters = [...tidyChecks("build"), ...tidyChecks(SANITIZED, ["tests/fuzz"]), ...quickChecks()];
await runChecks([...linters, ...googleTests("build"), ...googleTests(SANITIZED)]);

heading("Fixtures, processes, browsers and the site");
runVitest();

heading("Done");
console.log(`${total.passed} passed, ${total.failed} failed`);
process.exitCode = total.failed > 0 ? 1 : 0;
