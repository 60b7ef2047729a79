/** A page's session, in the protocol's own calls. */
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { until } from "../../tools/processes.ts";
import type { Host, User } from "./host.ts";
import { chromiumProfile, SharedFile } from "./shared-file.ts";

export const LANES = ["port", "shared"];
export const PART = 512 << 10;
export const CONTEXT = 1;
export const QUEUE = 2;

const READ_BUFFER = 0x11f3;
const WRITE_BUFFER = 0x11f4;
const NO_DATA = Buffer.alloc(0);

export class Session {
  /** The notices that have come, by their kind. */
  readonly notices = { printf: "", check: "" };
  nonce = "";
  device = 0;
  file?: SharedFile;
  private readonly replies = new Map();
  private seq = 0;
  private lastId = QUEUE;

  constructor(readonly host: Host) {}

  /** A session that is ready, and has loaded no driver. */
  static async bare(user: User, options = {}): Promise<Session> {
    const session = new Session(user.start(options).hello(options.hello));
    const ready = await session.host.next();
    expect(ready).toMatchObject({ type: "ready" });
    session.nonce = ready.nonce;
    if (options.lane === "shared") {
      session.file = new SharedFile(chromiumProfile(mkdtempSync(join(user.home, "profile-"))), ready.nonce);
      expect(await session.share()).toMatchObject({ ok: true });
    }
    return session;
  }

  /** A session with a context and a queue on its first device. */
  static async open(user: User, options = {}): Promise<Session> {
    const session = await Session.bare(user, options);
    session.device = (await session.call(["describe"]))[0].devices[0].id;
    await session.call(["createContext", CONTEXT, [session.device]]);
    await session.call(["createQueue", QUEUE, CONTEXT, session.device, 0]);
    return session;
  }

  share() {
    return this.host.send({ type: "share" }).next();
  }

  /** Sends a call without waiting for its reply, and returns its `seq`. */
  async post(call: unknown[], data = NO_DATA): Promise<number> {
    const seq = ++this.seq;
    const text = JSON.stringify({ ask: true, seq, calls: [call] });
    if (this.file) await until("the ring had room", () => this.file.send(text, data));
    else this.host.send({ type: "frame", text, data: data.toString("base64") });
    return seq;
  }

  /** Throws the `closed` message if the session ends first. */
  async reply(seq: number) {
    await until(`frame ${seq} was answered`, () => this.collect().has(seq) || this.host.ended);
    if (!this.replies.has(seq)) throw Object.assign(new Error(), this.host.messages.at(-1));
    const reply = this.replies.get(seq);
    this.replies.delete(seq);
    return reply;
  }

  async ask(call: unknown[], data?: Buffer) {
    const reply = await this.reply(await this.post(call, data));
    if (reply.error?.cause) await this.ask(["told", reply.error.cause]);
    return reply;
  }

  async call(call: unknown[], data?: Buffer) {
    const { value, error } = await this.ask(call, data);
    if (error) throw new Error(`${call[0]}: ${error.message}\n${error.log ?? ""}`);
    return value;
  }

  /** Whether a frame gets its reply. This loads no driver. */
  async answers(): Promise<boolean> {
    return !(await this.ask(["stage", [0, 1]], Buffer.from(" "))).error;
  }

  async create(name: string, ...args: unknown[]): Promise<number> {
    await this.call([name, ++this.lastId, ...args]);
    return this.lastId;
  }

  buffer(size: number): Promise<number> {
    return this.create("createBuffer", CONTEXT, 1, size);
  }

  /** Starts a build, and returns the program. */
  async build(source: string): Promise<number> {
    await this.call(["stage", [0, Buffer.byteLength(source)]], Buffer.from(source));
    const program = await this.create("createProgram", CONTEXT);
    await this.call(["build", program, [this.device], ""]);
    return program;
  }

  /** A kernel from a file beside this one, with buffers as its arguments. */
  async kernel(file: string, name: string, ...buffers: number[]): Promise<number> {
    const program = await this.build(readFileSync(new URL(file, import.meta.url), "utf8"));
    await this.call(["waitForBuild", program]);
    const kernel = await this.create("createKernel", program, name);
    for (const [index, buffer] of buffers.entries()) await this.call(["setMemory", kernel, index, buffer]);
    return kernel;
  }

  async run(kernel: number, items = 1): Promise<void> {
    await this.call(["clEnqueueNDRangeKernel", QUEUE, kernel, 1, null, [items], [1], null, null]);
    await this.call(["clFinish", QUEUE]);
  }

  postWrite(buffer: number, offset: number, data: Buffer): Promise<number> {
    const region = [[offset, 0, 0], [data.length, 1, 1], 0, 0, 0];
    return this.post(["write", QUEUE, buffer, WRITE_BUFFER, ...region, [0, data.length], false, null, null], data);
  }

  postRead(buffer: number, offset: number, size: number): Promise<number> {
    return this.post(["read", QUEUE, buffer, READ_BUFFER, [offset, 0, 0], [size, 1, 1], 0, 0, 0, size, null, null]);
  }

  async write(buffer: number, data: Buffer): Promise<void> {
    expect((await this.reply(await this.postWrite(buffer, 0, data))).error).toBeUndefined();
  }

  async read(buffer: number, size: number): Promise<Buffer> {
    return (await this.reply(await this.postRead(buffer, 0, size))).data;
  }

  /** Takes in the frames that have come. */
  collect() {
    const byPort = this.host.frames.splice(0).map(({ text, data }) => ({ text, data: Buffer.from(data, "base64") }));
    for (const { text, data } of [...byPort, ...(this.file?.receive() ?? [])]) {
      const body = JSON.parse(text);
      if (body.notice) this.notices[body.notice] += data;
      else this.replies.set(body.seq, { ...body, data });
    }
    return this.replies;
  }
}
