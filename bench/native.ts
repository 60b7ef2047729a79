/** Drives the native peer, which answers each line of JSON with another. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { DeviceTraits } from "pagecl/array";
import { nativeDrivers } from "../tools/pocl.ts";
import { ROOT } from "../tools/shell.ts";
import type { Figures, Trial, Work } from "./work.ts";

export interface Device extends DeviceTraits {
  name: string;
  driver: string;
  maxBufferBytes: number;
  fp64: boolean;
}

export class NativePeer {
  readonly #process;
  readonly #lines;
  readonly #ended;

  constructor(deviceName: string) {
    const cache = join(ROOT, "build/bench/cache");
    this.#process = spawn(join(ROOT, "build/bin/pagecl-bench"), [deviceName], {
      env: { ...process.env, ...nativeDrivers(), XDG_CACHE_HOME: cache, CUDA_CACHE_PATH: cache },
      stdio: ["pipe", "pipe", "ignore"],
    });
    this.#ended = new Promise((resolve) => this.#process.on("close", resolve));
    // A dead peer shows as the end of its output.
    this.#process.stdin.on("error", () => {});
    this.#lines = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
  }

  async #ask<Answer>(request: object): Promise<Answer> {
    this.#process.stdin.write(`${JSON.stringify(request)}\n`);
    const line = await this.#lines.next();
    if (line.done) throw new Error("The native peer has exited.");
    const answer = JSON.parse(line.value);
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  describe(): Promise<Device> {
    return this.#ask({ action: "describe" });
  }

  /** The process holds one trial. Closing the trial ends the process. */
  async start(engine: "native" | "clblast", work: Work): Promise<Trial> {
    try {
      await this.#ask({ action: "start", engine, work });
    } catch (error) {
      await this.close();
      throw error;
    }
    return { sample: (repeats) => this.#ask<Figures>({ action: "sample", repeats }), close: () => this.close() };
  }

  async close(): Promise<void> {
    this.#process.kill();
    await this.#ended;
  }
}
