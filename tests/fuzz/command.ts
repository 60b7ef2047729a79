import { join } from "node:path";
import { SANITIZED } from "../../tools/cmake.ts";
import { ROOT } from "../../tools/shell.ts";
import { type Target, writeSeeds } from "./seeds.ts";

const COMMON_OPTIONS = ["-timeout=120", "-max_len=16384", "-close_fd_mask=1", "-print_funcs=0"];

/** Seeds a corpus in `folder`, and says how to fuzz from it. An input that fails is saved in `folder`. */
export function fuzzCommand(target: Target, folder: string, options: string[]) {
  const corpus = join(folder, "corpus");
  writeSeeds(target, corpus);
  return {
    program: join(ROOT, SANITIZED, "bin", `fuzz-${target}`),
    args: [corpus, `-artifact_prefix=${folder}/`, ...COMMON_OPTIONS, ...options],
    env: {
      ...process.env,
      POCL_CACHE_DIR: join(ROOT, SANITIZED, "fuzz-kernels"),
      // The driver's compiler never frees some of its memory.
      ASAN_OPTIONS: `quarantine_size_mb=64:detect_leaks=${target === "session" ? 0 : 1}`,
    },
  };
}
