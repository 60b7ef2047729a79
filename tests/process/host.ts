/** The real host, started and spoken to as a browser does, for a user whose home is a temporary folder. */
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, afterEach, beforeEach } from "vitest";
import { protocolOf } from "../../extension/background/envelope.ts";
import { VERSION } from "../../packaging/common.ts";
import { childrenOf, until } from "../../tools/processes.ts";
import { ROOT } from "../../tools/shell.ts";

export const PROGRAM = join(ROOT, "build/bin/pagecl");
export const ORIGIN = "https://site.example";
export const PROTOCOL = protocolOf(VERSION);
export const MiB = 1 << 20;

export function lengthOf(size: number): Buffer {
  return Buffer.from(Uint32Array.of(size).buffer);
}

export function framed(message: object | string | Buffer): Buffer {
  const isRaw = typeof message === "string" || Buffer.isBuffer(message);
  const bytes = Buffer.from(isRaw ? message : JSON.stringify(message));
  return Buffer.concat([lengthOf(bytes.length), bytes]);
}

export class Host {
  readonly process: ChildProcessWithoutNullStreams;
  readonly exit: Promise<[number | null, string | null]>;
  /** The messages that `next` has not yet returned, and apart from them the frames and the status. */
  readonly messages = [];
  readonly frames = [];
  status;
  ended = false;
  private unread = Buffer.alloc(0);

  constructor(command: string[], env: NodeJS.ProcessEnv, inherited: number[]) {
    const stdio = ["pipe", "pipe", "inherit", ...inherited];
    this.process = spawn(command[0], [...command.slice(1), "chrome-extension://test/"], { env, stdio });
    this.exit = once(this.process, "close").finally(() => {
      this.ended = true;
    });
    // A host that refuses a message exits before all of it is written.
    this.process.stdin.on("error", () => {});
    this.process.stdout.on("data", (chunk) => this.take(chunk));
  }

  get pid(): number {
    return this.process.pid;
  }

  get workerPid(): number | undefined {
    return childrenOf(this.pid)[0];
  }

  send(message: object | string | Buffer): this {
    this.process.stdin.write(framed(message));
    return this;
  }

  hello(fields = {}): this {
    return this.send({ type: "hello", protocol: PROTOCOL, origin: ORIGIN, top: fields.origin ?? ORIGIN, ...fields });
  }

  async next() {
    await until("the host sent a message", () => this.messages.length > 0 || this.ended);
    return this.messages.shift();
  }

  kill() {
    this.process.kill("SIGKILL");
    return this.exit;
  }

  private take(chunk: Buffer): void {
    this.unread = Buffer.concat([this.unread, chunk]);
    while (this.unread.length >= 4 && this.unread.length >= 4 + this.unread.readUInt32LE()) {
      const end = 4 + this.unread.readUInt32LE();
      if (end - 4 > MiB) throw new Error("A browser would close the port on a message of this size.");
      const message = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(this.unread.subarray(4, end)));
      this.unread = this.unread.subarray(end);
      if (message.type === "status") this.status = message;
      else (message.type === "frame" ? this.frames : this.messages).push(message);
    }
  }
}

/** One for a test file. Each test starts with `ORIGIN` allowed, and its hosts end with it unless `lasting`. */
export class User {
  readonly home = mkdtempSync(join(tmpdir(), "pagecl-host-"));
  readonly settingsFile = join(this.home, ".config/pagecl/settings.json");
  readonly env = { PATH: process.env.PATH, HOME: this.home };
  private hosts: Host[] = [];
  private lastingHosts: Host[] = [];

  constructor() {
    beforeEach(() => this.configure({}));
    afterEach(() => Promise.all(this.hosts.splice(0).map((host) => host.kill())));
    afterAll(async () => {
      await Promise.all(this.lastingHosts.map((host) => host.kill()));
      rmSync(this.home, { recursive: true, maxRetries: 5 });
    });
  }

  configure(fields: object): void {
    mkdirSync(dirname(this.settingsFile), { recursive: true });
    const settings = { version: 1, sites: [{ origin: ORIGIN, access: "allow" }], ...fields };
    writeFileSync(`${this.settingsFile}.new`, JSON.stringify(settings));
    renameSync(`${this.settingsFile}.new`, this.settingsFile);
  }

  get settings() {
    return JSON.parse(readFileSync(this.settingsFile, "utf8"));
  }

  get log(): string {
    return readFileSync(join(this.home, ".local/state/pagecl/host.log"), "utf8");
  }

  /** `through` is a command that runs the host. `inherited` are descriptors that the browser leaks to it. */
  start({ env = {}, through = [], inherited = [], lasting = false } = {}): Host {
    const host = new Host([...through, PROGRAM], { ...this.env, ...env }, inherited);
    (lasting ? this.lastingHosts : this.hosts).push(host);
    return host;
  }

  run(args: string[], env = {}) {
    return spawnSync(PROGRAM, args, { env: { ...this.env, ...env }, encoding: "utf8" });
  }
}
