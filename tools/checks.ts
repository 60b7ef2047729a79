/** The linters, each as a job that passes or fails. */
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { capture, type Finished, npmProgram, ROOT } from "./shell.ts";

export interface Check {
  name: string;
  run(): Promise<Finished>;
}

/** Runs a program at the lowest priority, so that beside the tests it takes only the time that they leave. */
function lint(program: string, args: string[]): Promise<Finished> {
  return capture("nice", ["-n", "19", program, ...args]);
}

function cppFiles(paths: string[]): string[] {
  const listing = execFileSync("git", ["ls-files", "-z", "-co", "--exclude-standard", "--", ...paths], { cwd: ROOT });
  return String(listing)
    .split("\0")
    .filter((file) => /\.[ch](pp)?$/.test(file));
}

export function quickChecks(paths: string[] = ["."]): Check[] {
  const format = ["--dry-run", "--Werror", ...cppFiles(paths)];
  const biome = ["check", "--error-on-warnings", "--no-errors-on-unmatched", ...paths];
  return [
    { name: "clang-format", run: () => lint("clang-format", format) },
    { name: "Biome", run: () => lint(npmProgram("biome"), biome) },
    { name: "tsc", run: () => lint(npmProgram("tsc"), []) },
  ];
}

/** One job for each translation unit of a configured tree whose path holds one of `words`. */
export function tidyChecks(tree: string, words: string[] = [""]): Check[] {
  const units: { file: string }[] = JSON.parse(readFileSync(join(ROOT, tree, "compile_commands.json"), "utf8"));
  return units
    .map(({ file }) => relative(ROOT, file))
    .filter((file) => words.some((word) => file.includes(word)))
    .map((file) => ({
      name: `clang-tidy ${/CMakeFiles\/(.*)\.dir/.exec(file)?.[1] ?? file}`,
      run: () => lint("clang-tidy", ["--quiet", "--config-file=.clang-tidy", "-p", tree, file]),
    }));
}
