/** Drives a peer in another process, which answers each line of JSON with another. */
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { nativeDrivers } from "../tools/pocl.ts";
import { ROOT } from "../tools/shell.ts";

export class LinePeer {
  readonly #process;
  readonly #lines;
  readonly #ended;

  /** `name` starts the message that says that the peer has exited. `errors` is where its standard error goes. */
  constructor(
    private readonly name: string,
    program: string,
    args: string[],
    errors: "ignore" | "inherit",
  ) {
    const cache = join(ROOT, "build/bench/cache");
    this.#process = spawn(program, args, {
      env: { ...process.env, ...nativeDrivers(), XDG_CACHE_HOME: cache, CUDA_CACHE_PATH: cache },
      stdio: ["pipe", "pipe", errors],
    });
    this.#ended = new Promise((resolve) => this.#process.on("close", resolve));
    // A dead peer shows as the end of its output.
    this.#process.on("error", () => {}).stdin.on("error", () => {});
    this.#lines = createInterface(this.#process.stdout)[Symbol.asyncIterator]();
  }

  async ask<Answer>(request: object): Promise<Answer> {
    this.#process.stdin.write(`${JSON.stringify(request)}\n`);
    const line = await this.#lines.next();
    if (line.done) throw new Error(`${this.name} has exited.`);
    const answer = JSON.parse(line.value);
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  async close(): Promise<void> {
    this.#process.kill();
    await this.#ended;
  }

  [Symbol.asyncDispose] = this.close;
}
