/** Emscripten from conda-forge, for the tests, the benchmark and the gallery's C example. */
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { condaPrefix } from "./conda.ts";
import { ROOT } from "./shell.ts";

const VERSION = "4.0.9";

/** The flag that gives a program PageCL's libOpenCL. */
export const PORT = `--use-port=${join(ROOT, "build/npm/emscripten/pagecl.py")}`;

export function hasEmscripten(): boolean {
  return existsSync(join(ROOT, "build/conda/emscripten/pagecl-packages.txt"));
}

/** Installs Emscripten if it is not there yet, and returns the folder of its commands and its libraries' sources. */
export function emscriptenRoot(): string {
  return join(condaPrefix("emscripten", [`emscripten=${VERSION}`]), `lib/emscripten-${VERSION}`);
}

/** An environment in which Emscripten's commands run. */
export function emscriptenEnv(): NodeJS.ProcessEnv {
  return {
    ...process.env,
    // The prefix's own bin folder would also replace node, python and clang.
    PATH: `${emscriptenRoot()}${delimiter}${process.env.PATH}`,
    // The package pins Binaryen 117, which cannot link at -O2.
    EM_BINARYEN_ROOT: condaPrefix("binaryen", ["binaryen=121"]),
    EMCC_CFLAGS: "-Wno-version-check",
  };
}

/** Runs a command such as `emcc` or `emcmake`, and returns what it printed. A failure's message has the errors. */
export async function emscripten(command: string, args: string[], cwd: string = ROOT): Promise<string> {
  const { stdout, stderr } = await promisify(execFile)(command, args, { cwd, env: emscriptenEnv() });
  return stdout + stderr;
}
