/** Drives peer.py. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { nativeDrivers } from "../../tools/pocl.ts";
import { ROOT } from "../../tools/shell.ts";
import { ENOUGH_MS, SAMPLE_MS, SAMPLES, type Samples, type Work } from "./work.ts";

export interface Peer {
  measure(work: Work): Promise<Samples>;
  close(): void;
}

export function startPeer(deviceName: string): Peer {
  const cache = join(ROOT, "build/bench/cache");
  // Debian's PyOpenCL is installed for Debian's Python, which need not be the first on the PATH.
  const python = spawn(
    process.env.PAGECL_PYTHON ?? "/usr/bin/python3",
    ["-W", "ignore", join(ROOT, "bench/arrays/peer.py"), deviceName],
    {
      env: { ...process.env, ...nativeDrivers(), XDG_CACHE_HOME: cache, CUDA_CACHE_PATH: cache },
      stdio: ["pipe", "pipe", "inherit"],
    },
  );
  // A dead peer shows as the end of its output.
  python.on("error", () => {}).stdin.on("error", () => {});
  const lines = createInterface(python.stdout)[Symbol.asyncIterator]();
  return {
    async measure(work) {
      python.stdin.write(
        `${JSON.stringify({ ...work, samples: SAMPLES, sampleMs: SAMPLE_MS, enoughMs: ENOUGH_MS })}\n`,
      );
      const line = await lines.next();
      const { samples, error } = line.done ? { samples: [], error: "Python has exited." } : JSON.parse(line.value);
      if (error) throw new Error(error);
      return samples;
    },
    close: () => python.kill(),
  };
}
