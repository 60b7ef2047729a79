/** The peer: plain bytes through one ssh session that stays open, as PageCL's does. */
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Cluster } from "../../tools/cluster/cluster.ts";

/** `cat` cannot stop after a count of bytes, so the way there ends in `head`. */
const FAR_SCRIPT = `while read -r way bytes; do
  case $way in write) head -c $bytes >/dev/null; echo ;; read) cat data ;; *) echo ;; esac
done`;

export class CatPeer {
  private readonly ssh: ChildProcessWithoutNullStreams;
  private readonly data: Buffer;
  private missing = 0;
  private readonly events = new EventEmitter();

  constructor(cluster: Cluster, host: string, bytes: number) {
    this.data = randomBytes(bytes);
    writeFileSync(join(cluster.home, "data"), this.data);
    this.ssh = spawn("ssh", ["-T", host, FAR_SCRIPT], { env: { PATH: cluster.path } });
    this.ssh.on("close", () => this.missing > 0 && this.events.emit("error", new Error("ssh has ended.")));
    this.ssh.stdout.on("data", ({ length }: Buffer) => {
      this.missing -= length;
      if (this.missing === 0) this.events.emit("arrived");
    });
  }

  /** Resolves to milliseconds. */
  async time(way: "write" | "read" | "echo"): Promise<number> {
    this.missing = way === "read" ? this.data.length : 1;
    const start = performance.now();
    this.ssh.stdin.write(`${way} ${this.data.length}\n`);
    if (way === "write") this.ssh.stdin.write(this.data);
    await once(this.events, "arrived");
    return performance.now() - start;
  }

  [Symbol.dispose](): void {
    this.ssh.stdin.end();
  }
}
