import { randomBytes } from "node:crypto";
import { linkSync, mkdirSync, mkdtempSync, symlinkSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { memoryOf, until } from "../../tools/processes.ts";
import { MiB, User } from "./host.ts";
import { openNative } from "./native.ts";
import { LANES, PART, QUEUE, Session } from "./session.ts";
import { AT, chromiumProfile, FILE_SIZE, holdOpen, SharedFile } from "./shared-file.ts";

const user = new User();

const newProfile = () => mkdtempSync(join(user.home, "profile-"));

describe.each(LANES)("on the %s lane", (lane) => {
  test("100 MiB goes there and back, and the host holds at most 64 MiB beside the buffer", async () => {
    const session = await Session.open(user, { lane });
    const pids = [session.host.pid, session.host.workerPid];
    const total = (field) => pids.reduce((sum, pid) => sum + memoryOf(pid, field), 0);
    const before = total("VmRSS");
    const bytes = randomBytes(100 * MiB);
    const buffer = await session.buffer(bytes.length);
    const offsets = Array.from({ length: bytes.length / PART }, (_, part) => part * PART);

    // The writes ignore the page's window, so only the host holds them back.
    for (const at of offsets) await session.postWrite(buffer, at, bytes.subarray(at, at + PART));
    const reads = [];
    for (const [part, at] of offsets.entries()) {
      while (reads.length < Math.min(part + 8, offsets.length)) {
        reads.push(await session.postRead(buffer, offsets[reads.length], PART));
      }
      expect((await session.reply(reads[part])).data.equals(bytes.subarray(at, at + PART))).toBe(true);
    }
    expect(total("VmHWM") - before - bytes.length).toBeLessThan(64 * MiB);
  });

  test("what 1,000 work-items print comes as text, ahead of the wait's reply", async () => {
    const session = await Session.open(user, { lane });
    await session.run(await session.kernel("kernels.cl", "greet", await session.buffer(4)), 1000);
    const expected = Array.from({ length: 1000 }, (_, item) => `héllo from ${item}`);
    expect(session.notices.printf.trimEnd().split("\n").sort()).toEqual(expected.sort());
  });

  test("printing is cut off after 1 MiB, with a line that says how much was dropped", async () => {
    const session = await Session.open(user, { lane });
    const kernel = await session.kernel("kernels.cl", "chatter", await session.buffer(4));
    const gate = await session.create("createUserEvent", 1);
    await session.call(["clEnqueueNDRangeKernel", QUEUE, kernel, 1, null, [30_000], [1], [gate], null]);
    const finished = await session.post(["clFinish", QUEUE]);
    await session.call(["clSetUserEventStatus", gate, 0]);
    await session.reply(finished);
    const [kept, dropped] = session.notices.printf.split(/\n\[PageCL dropped (\d+) bytes/);
    expect(kept.length + Number(dropped)).toBe(3_000_000);
    expect(Number(dropped)).toBeGreaterThan(0);
  });

  test("text that no reply follows still reaches the page", async () => {
    const session = await Session.open(user, { lane });
    const kernel = await session.kernel("kernels.cl", "greet", await session.buffer(4));
    await session.call(["clEnqueueNDRangeKernel", QUEUE, kernel, 1, null, [2], [2], null, null]);
    await until("the text came", () => session.collect() && session.notices.printf.includes("from 1"));
    expect(session.notices.printf).toContain("from 0");
  });
});

test.each([0, 7, 2 ** 53 - 1, -1])("a frame that names the slot %d of no stripe ends the session", async (slot) => {
  const { host } = await Session.bare(user);
  host.send({ type: "frame", text: JSON.stringify({ ask: true, slot, seq: 1, calls: [["resendSlot", 0, 4]] }) });
  expect(await host.next()).toMatchObject({ type: "closed", message: expect.stringContaining("slot of no stripe") });
});

test("a driver's banner is text for the page, and its warnings are lines of the log", async () => {
  const { session, system } = await openNative(user);
  await system("write", 1, "\x04\0\0\0banner", 10);
  await system("write", 2, "warning\x1b[2J\n", 12);
  expect(session.notices.printf).toBe("\x04\0\0\0banner");
  await until("the log has the line", () => user.log.includes("worker: warning [2J"));
});

test("the status gives the device and the memory in use", async () => {
  const session = await Session.open(user);
  const buffer = await session.buffer(MiB);
  await until("the status came", () => session.host.status?.memoryBytes === MiB);
  expect(session.host.status.devices).toEqual([(await session.call(["describe"]))[0].devices[0].name]);
  await session.call(["release", buffer]);
  await until("the status changed", () => session.host.status.memoryBytes === 0);
});

describe("the shared file", () => {
  test.each([
    ["Chromium", "Default/LOCK", "Default/File System/012/t/00/00000003"],
    ["a frame in Chromium", "Profile 1/Session Storage/LOCK", "Profile 1/WebStorage/7/FileSystem/t/00/00000000"],
    ["Firefox", ".parentlock", "storage/default/https+++site.example/fs/AB/ABCDEF"],
  ])("is found where %s keeps it, through a wrapper script", async (_name, lock, file) => {
    const session = await Session.bare(user, { through: ["sh", "-c", '"$@"; exit $?', "wrapper"] });
    const profile = newProfile();
    holdOpen(join(profile, lock));
    session.file = new SharedFile(join(profile, file), session.nonce);
    expect(await session.share()).toEqual({ type: "shared", ok: true, reason: "" });
    expect(await session.answers()).toBe(true);
    session.host.process.stdin.end();
  });

  const linkedBy = (link) => (path: string, nonce: string) => {
    const elsewhere = join(newProfile(), "download");
    new SharedFile(elsewhere, nonce);
    mkdirSync(dirname(path), { recursive: true });
    link(elsewhere, path);
  };

  test.each([
    ["another nonce", (path) => new SharedFile(path, "0".repeat(32))],
    ["another size", (path, nonce) => new SharedFile(path, nonce, FILE_SIZE + 1)],
    ["a blob's place", (path, nonce) => new SharedFile(path.replace("File System", "IndexedDB"), nonce)],
    ["a profile that is not open", (path, nonce) => new SharedFile(path.replace("/profile-", "/closed-"), nonce)],
    ["a symbolic link to it", linkedBy(symlinkSync)],
    ["a hard link to it", linkedBy(linkSync)],
    ["a linked folder", linkedBy((file, path) => symlinkSync(dirname(file), path))],
  ])("is not one with %s, and the port works on", async (_name, plant) => {
    const session = await Session.bare(user);
    plant(chromiumProfile(newProfile()), session.nonce);
    const { ok, reason } = await session.share();
    expect(ok).toBe(false);
    expect(reason).toMatch(/^[^/]*profile[^/]*$/);
    expect(await session.answers()).toBe(true);
  });

  test("is not used when the settings choose the port", async () => {
    user.configure({ lane: "port" });
    const session = await Session.bare(user);
    new SharedFile(chromiumProfile(newProfile()), session.nonce);
    expect(await session.share()).toMatchObject({ ok: false, reason: expect.stringContaining("settings") });
  });

  test("costs only the session if the page forges a record in it", async () => {
    const { host, file } = await Session.bare(user, { lane: "shared" });
    file.setWords(AT.up, 128, 2, FILE_SIZE, 64);
    file.setWords(AT.upHead, 128, ~128);
    expect(await host.next()).toMatchObject({ type: "closed", message: expect.stringContaining("outside its record") });
  });

  test("costs only the session if the page shrinks it", async () => {
    const session = await Session.bare(user);
    const path = chromiumProfile(newProfile());
    new SharedFile(path, session.nonce);
    await session.share();
    truncateSync(path);
    expect(await session.host.next()).toMatchObject({ name: "PAGECL_SESSION_LOST" });
  });
});
