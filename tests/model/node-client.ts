/** The real client in Node.js, joined to the real host as a browser would join it. It can block, on named pipes. */
import { execFileSync, spawn } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { FILE_SIZE, Rings } from "../../client/threads/rings.ts";
import { FileStore } from "../../client/threads/stores.ts";
import { ADVICE } from "../../extension/lanes/advice.ts";
import { ROOT } from "../../tools/shell.ts";
import { framed, PROTOCOL } from "../process/host.ts";

const ORIGIN = "https://site.example";
const { PATH, LD_LIBRARY_PATH, OCL_ICD_VENDORS } = process.env;
const neverNotified = new Int32Array(new SharedArrayBuffer(4));

async function loadClient() {
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, "client/everyday/cl.ts")],
    bundle: true,
    write: false,
    format: "iife",
    globalName: "client",
    target: "node20",
    define: { VERSION: '"test"' },
  });
  const scheduler = { postTask: setImmediate };
  const quiet = { ...console, error() {} };
  const source = `${outputFiles[0].text}; return client`;
  return new Function("globalThis", "console", source)(
    Object.create(globalThis, { scheduler: { value: scheduler } }),
    quiet,
  );
}

function payloadOf(bytes) {
  return { size: bytes.length, bytes: () => bytes, copyTo: (target) => target.set(bytes) };
}

/** Returns 0 where the call would block. */
function unlessBlocked(transfer) {
  try {
    return transfer();
  } catch (error) {
    if (error.code === "EAGAIN") return 0;
    throw error;
  }
}

class NodeLink {
  advice = ADVICE;
  firstSeq = 1;
  shared = null;
  reason = "";
  /** The messages that were sent to the host, if `record` is set. */
  log = [];
  private unsent = [];
  private unread = Buffer.alloc(0);
  private readonly chunk = Buffer.alloc(1 << 16);

  constructor(events, options) {
    Object.assign(this, { events, options, home: fs.mkdtempSync(join(tmpdir(), "pagecl-model-")) });
    this.settled = new Promise((resolve) => {
      this.settle = resolve;
    });
    const settings = {
      version: 1,
      sites: [{ origin: ORIGIN, access: "allow" }],
      limits: options.limits ?? {},
      ...options.settings,
    };
    fs.closeSync(this.create(".config/pagecl/settings.json"));
    fs.writeFileSync(join(this.home, ".config/pagecl/settings.json"), JSON.stringify(settings));
    const [up, down] = ["up", "down"].map((name) => join(this.home, name));
    execFileSync("mkfifo", [up, down]);
    const { O_RDWR, O_RDONLY, O_NONBLOCK } = fs.constants;
    [this.up, this.down] = [fs.openSync(up, O_RDWR | O_NONBLOCK), fs.openSync(down, O_RDONLY | O_NONBLOCK)];
    const stdio = [fs.openSync(up, "r"), fs.openSync(down, "w")];
    const env = { PATH, LD_LIBRARY_PATH, OCL_ICD_VENDORS, HOME: this.home, ...options.env };
    this.host = spawn(join(ROOT, "build/bin/pagecl"), ["chrome-extension://test/"], {
      env,
      stdio: [...stdio, "inherit"],
    });
    stdio.forEach(fs.closeSync);
    const send = (text, data) => this.send({ type: "frame", text, data: Buffer.from(data.bytes()).toString("base64") });
    const block = () => this.pollPort() || Atomics.wait(neverNotified, 0, 0, 0.02);
    this.port = options.cannotBlock ? { send } : { send, block };
    this.send({ type: "hello", protocol: PROTOCOL, origin: ORIGIN, top: ORIGIN, ...options.hello });
    this.turn(0);
  }

  remind() {}

  close() {
    this.end("the test closed the session");
  }

  private create(name) {
    fs.mkdirSync(dirname(join(this.home, name)), { recursive: true });
    return fs.openSync(join(this.home, name), "w+");
  }

  private end(message) {
    if (this.ended) return;
    this.ended = true;
    this.host.kill("SIGKILL");
    this.host.once("close", () => fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 }));
    for (const descriptor of [this.up, this.down, ...(this.files ?? [])]) fs.closeSync(descriptor);
    this.settle();
    this.events.closed("PAGECL_SESSION_LOST", message);
  }

  /** Looks often while messages flow, and otherwise leaves the processor to the host. */
  private turn(idle) {
    const look = () => {
      if (this.ended) return;
      const moved = this.pollPort() || this.pollFile();
      if (!moved) Atomics.wait(neverNotified, 0, 0, idle < 200 ? 0.02 : 1);
      this.turn(moved ? 0 : idle + 1);
    };
    setImmediate(look);
  }

  private send(message) {
    if (this.options.record) this.log.push(message);
    this.unsent.push(framed(message));
    this.write();
  }

  private write() {
    while (this.unsent.length > 0 && !this.ended) {
      this.unsent[0] = this.unsent[0].subarray(unlessBlocked(() => fs.writeSync(this.up, this.unsent[0])));
      if (this.unsent[0].length > 0) return;
      this.unsent.shift();
    }
  }

  private pollPort() {
    this.write();
    const count = this.ended ? 0 : unlessBlocked(() => fs.readSync(this.down, this.chunk));
    if (count > 0) this.unread = Buffer.concat([this.unread, this.chunk.subarray(0, count)]);
    while (this.unread.length >= 4 && this.unread.length >= 4 + this.unread.readUInt32LE()) {
      const end = 4 + this.unread.readUInt32LE();
      const message = JSON.parse(this.unread.subarray(4, end));
      this.unread = this.unread.subarray(end);
      this.receive(message);
    }
    // The file Worker of a page goes on sending while the page blocks.
    this.sendToFile();
    return count > 0;
  }

  private receive(message) {
    if (message.type === "frame") this.events.frame(message.text, payloadOf(Buffer.from(message.data ?? "", "base64")));
    if (message.type === "closed") this.end(message.message);
    if (message.type === "shared" && !message.ok) this.end(message.reason);
    if (message.type === "shared") this.useFile();
    if (message.type !== "ready") return;
    this.events.ready({ blockingSeconds: 60 });
    if (this.options.sharedFile) this.makeFile(message.nonce);
    else this.settle();
  }

  private makeFile(nonce) {
    const file = this.create("profile/Default/File System/000/t/00/00000000");
    this.files = [file, this.create("profile/Default/Local Storage/leveldb/LOCK")];
    fs.ftruncateSync(file, FILE_SIZE);
    fs.writeSync(file, nonce, 0);
    const store = new FileStore({
      read: (into, { at }) => fs.readSync(file, into, 0, into.byteLength, at),
      write: (from, { at }) => fs.writeSync(file, from, 0, from.byteLength, at),
    });
    new Rings(store, "host").publish();
    this.rings = new Rings(store, "page");
    this.rings.publish();
    this.send({ type: "share" });
  }

  /** As on a page that is not isolated, its replies arrive only between tasks. */
  private useFile() {
    this.toFile = [];
    const send = (text, data) => {
      this.toFile.push([text, payloadOf(data.bytes().slice())]);
      this.sendToFile();
    };
    this.shared = { send };
    this.settle();
  }

  private sendToFile() {
    while (!this.ended && this.toFile?.length && this.rings.trySend(...this.toFile[0])) this.toFile.shift();
  }

  private pollFile() {
    const take = (text, data) => {
      this.events.frame(text, data);
      return true;
    };
    return this.shared && !this.ended && this.rings.receive(take);
  }
}

/** Resolves to a `cl` whose `link` is the latest session's. Close it, or the process never ends. */
export async function nodeClient(options = {}) {
  const connect = (events) => {
    cl.link = new NodeLink(events, options);
    return cl.link;
  };
  const cl = (await loadClient()).createCl({ connect, memoizes: options.memoizes });
  await cl.ready();
  return cl;
}
