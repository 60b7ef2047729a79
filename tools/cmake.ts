/** The two CMake trees: `build/` with g++, and `build/sanitized/` with Clang's sanitizers and libFuzzer. */
import { availableParallelism } from "node:os";
import { hasProgram, run } from "./shell.ts";

export const SANITIZED = "build/sanitized";

/** Configures the tree of a preset in CMakePresets.json. `variables` are given as NAME=VALUE. */
export function configurePreset(preset: string, variables: string[]): void {
  const cache = hasProgram("ccache") ? ["CMAKE_CXX_COMPILER_LAUNCHER=ccache"] : [];
  run("cmake", ["--preset", preset, "--log-level=WARNING", ...[...cache, ...variables].map((text) => `-D${text}`)]);
}

/** Configures one of the two trees, and turns on the given options. Options stay on. */
export function configure(tree: string, options: string[] = [], quick = false): void {
  const variables = options.map((option) => `PAGECL_${option}=ON`);
  configurePreset(tree === SANITIZED ? "sanitized" : quick ? "quick" : "release", variables);
}

export function compile(tree: string, targets: string[] = []): void {
  run("ninja", ["-C", tree, "-j", String(availableParallelism()), ...targets]);
}
