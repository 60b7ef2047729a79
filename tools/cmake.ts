/** The two CMake trees: `build/` with g++, and `build/sanitized/` with Clang's sanitizers and libFuzzer. */
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { hasProgram, ROOT, run } from "./shell.ts";

export const SANITIZED = "build/sanitized";

/** Configures a tree and turns on the given options. Options that are on stay on. */
export function configure(tree: string, options: string[] = []): void {
  if (options.length === 0 && existsSync(join(ROOT, tree, "build.ninja"))) return;
  run("cmake", [
    ...["-S", ".", "-B", tree, "-G", "Ninja", "--log-level=WARNING"],
    ...(hasProgram("ccache") ? ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"] : []),
    ...(tree === SANITIZED ? ["-DCMAKE_CXX_COMPILER=clang++", "-DPAGECL_SANITIZE=ON", "-DPAGECL_TESTS=ON"] : []),
    ...options.map((option) => `-DPAGECL_${option}=ON`),
  ]);
}

export function compile(tree: string, targets: string[] = []): void {
  run("ninja", ["-C", tree, "-j", String(availableParallelism()), ...targets]);
}
