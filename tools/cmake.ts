/** The two CMake trees: `build/` with g++, and `build/sanitized/` with Clang's sanitizers and libFuzzer. */
import { availableParallelism } from "node:os";
import { hasProgram, run } from "./shell.ts";

export const SANITIZED = "build/sanitized";

/** Configures a tree from its preset in CMakePresets.json, and turns on the given options. Options stay on. */
export function configure(tree: string, options: string[] = [], quick = false): void {
  run("cmake", [
    ...["--preset", tree === SANITIZED ? "sanitized" : quick ? "quick" : "release", "--log-level=WARNING"],
    ...(hasProgram("ccache") ? ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"] : []),
    ...options.map((option) => `-DPAGECL_${option}=ON`),
  ]);
}

export function compile(tree: string, targets: string[] = []): void {
  run("ninja", ["-C", tree, "-j", String(availableParallelism()), ...targets]);
}
