import { describe, expect, test } from "vitest";
import { protocolOf } from "../../extension/background/envelope.ts";
import { VERSION } from "../../packaging/common.ts";
import { allEnded, until } from "../../tools/processes.ts";
import { framed, lengthOf, MiB, PROTOCOL, User } from "./host.ts";
import { openNative } from "./native.ts";
import { CONTEXT, Session } from "./session.ts";

const user = new User();

const frame = (text: string, data = "") => framed({ type: "frame", text, data });

async function expectLoss(host, cause: string): Promise<void> {
  const message = expect.stringContaining(cause);
  expect(await host.next()).toEqual({ type: "closed", name: "PAGECL_SESSION_LOST", message });
  expect(await host.exit).toEqual([1, null]);
}

test.each([
  ["an oversized message", lengthOf(2 * MiB + 1), "over the limit of 2097152"],
  ["the largest length there is", lengthOf(2 ** 32 - 1), "over the limit"],
  ["an empty message", lengthOf(0), "not a JSON object"],
  ["invalid JSON", framed("{nope"), "not a JSON object"],
  ["invalid UTF-8", framed(Buffer.from('{"type":"\xff"}', "latin1")), "not a JSON object"],
  ["deep nesting", framed(`{"a":${"[".repeat(MiB)}`), "nests"],
  ["a message without a type", framed({}), '"type"'],
  ["a second hello", framed({ type: "hello" }), "only frame and share"],
  ["a change of the settings", framed({ type: "setSite", protocol: PROTOCOL }), "only frame and share"],
  ["data that is not base64", frame("{}", "@@@@"), "base64"],
  ["too much data", frame("{}", "A".repeat(MiB)), "data of 786432 bytes"],
  ["too much text", frame(" ".repeat(MiB)), "text of 1048576 bytes"],
  ["a frame that is not JSON", frame("{nope"), "The page broke the protocol"],
  ["a frame that nests too deeply", frame("[".repeat(100_000)), "The page broke the protocol"],
  ["an envelope message as a frame", frame('{"type":"answer","decision":"always"}'), "The page broke the protocol"],
  ["a repeated seq", Buffer.concat(Array(2).fill(frame('{"seq":1,"calls":[]}'))), "twice"],
])("%s ends the session with its cause, and leaves no worker", async (_name, bytes, cause) => {
  const { host } = await Session.bare(user);
  const worker = host.workerPid;
  host.process.stdin.write(bytes);
  await expectLoss(host, cause);
  await allEnded([worker]);
});

test.each([2, 9])("input that ends %i bytes into a message is named as cut short", async (size) => {
  const { host } = await Session.bare(user);
  const worker = host.workerPid;
  host.process.stdin.end(frame("{}").subarray(0, size));
  await expectLoss(host, "cut short");
  await allEnded([worker]);
});

test("a frame before hello starts nothing", async () => {
  await expectLoss(user.start().send({ type: "frame", protocol: PROTOCOL, text: "{}" }), "must start with hello");
});

test.each([
  ["0.0", "Update the extension"],
  ["12.34", "Update the host"],
])("an extension of version %s gets both versions and the cure, and so does the doctor", async (version, cure) => {
  const explanation = `extension has version ${version}, and its host program has version ${VERSION}. ${cure}`;
  for (const type of ["hello", "getSettings"]) {
    const refusal = await user
      .start()
      .send({ type, protocol: protocolOf(version) })
      .next();
    expect(refusal).toMatchObject({ name: "PAGECL_VERSION_MISMATCH", message: expect.stringContaining(explanation) });
  }
  const doctor = () => user.run(["doctor"], { OCL_ICD_VENDORS: user.home }).stdout;
  expect(doctor()).toContain(explanation);
  await user.start().send({ type: "getSettings", protocol: PROTOCOL }).next();
  expect(doctor()).not.toContain(explanation);
});

test("a bad call is only a named error", async () => {
  const session = await Session.open(user);
  const released = await session.buffer(4);
  await session.call(["release", released]);
  for (const [call, cause] of [
    [["clExplode"], /no call "clExplode"/],
    [["createBuffer", 100, CONTEXT], /takes 4 arguments, not 2/],
    [["createBuffer", 101, CONTEXT, 1, "many"], /size/],
    [["createSubBuffer", 102, released, 1, 0, 4], /released/],
    [["release", released], /released/],
  ]) {
    expect((await session.ask(call)).error).toMatchObject({
      code: expect.any(Number),
      message: expect.stringMatching(cause),
    });
  }
  expect(await session.call(["describe"])).not.toEqual([]);
});

describe("a worker under the page's control", () => {
  const LINK = 3;
  const KINDS = { start: 0, ready: 1, unconfined: 2, frame: 3, status: 4, closed: 5 };
  const packet = (kind: number, text: string | Buffer) =>
    framed(Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(kind), 0n).buffer), Buffer.from(text)]));

  /** The kernel's own reply may never come, so this waits only for what the bytes cause. */
  async function afterWriting(bytes: Buffer) {
    const { session, system } = await openNative(user);
    const frames = [];
    const collect = session.host.frames.push.bind(session.host.frames);
    session.host.frames.push = (message) =>
      message.text.startsWith('{"seq"') ? collect(message) : frames.push(message);
    const done = system("write", LINK, bytes, bytes.length).catch(() => {});
    return { host: session.host, frames, done };
  }

  test.each([
    ["noise", Buffer.alloc(64, 0xff)],
    ["an envelope message", framed({ type: "ready", protocol: PROTOCOL, nonce: "0".repeat(32) })],
    ["a second ready", packet(KINDS.ready, "")],
    ["a claim to be unconfined", packet(KINDS.unconfined, "turn confinement off")],
    ["a reply that is too long", packet(KINDS.frame, "x".repeat(40_000))],
    ["a malformed status", packet(KINDS.status, '{"devices":[{}]}')],
  ])("only loses its session by writing %s", async (_name, bytes) => {
    const { host } = await afterWriting(bytes);
    await expectLoss(host, "The worker broke the protocol");
  });

  test("cannot break out of a frame's text, or send invalid UTF-8", async () => {
    const { host, frames, done } = await afterWriting(
      packet(KINDS.frame, Buffer.from('\xff","type":"ready', "latin1")),
    );
    await done;
    expect(frames).toEqual([{ type: "frame", text: '\ufffd","type":"ready', data: "" }]);
    expect(host.messages).toEqual([]);
  });

  test("cannot add to a status", async () => {
    const forged = { type: "settings", devices: Array(50).fill("x".repeat(500)), memoryBytes: "7", more: 1 };
    const { session, system } = await openNative(user);
    await until("the true status came", () => session.host.status?.memoryBytes >= 65536);
    const bytes = packet(KINDS.status, JSON.stringify(forged));
    await system("write", LINK, bytes, bytes.length);
    expect(session.host.status).toEqual({ type: "status", devices: Array(16).fill("x".repeat(128)), memoryBytes: 0 });
  });
});
