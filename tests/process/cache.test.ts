import { existsSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { MiB, User } from "./host.ts";
import { mounted } from "./machines.ts";
import { Session } from "./session.ts";

const user = new User();
const root = join(user.home, ".cache");
const cache = join(root, "pagecl/kernels/https+site.example");
const spares = join(user.home, ".local/state/pagecl/spare-caches");
beforeEach(() => rmSync(root, { recursive: true, force: true }));

const compiledFiles = (ending: string) =>
  readdirSync(cache, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(ending) && name.split("/").length > 2)
    .map((name) => join(cache, name));

async function expectCounts(session: Session, kernel?: number): Promise<void> {
  const buffer = await session.buffer(12);
  if (kernel) await session.call(["setMemory", kernel, 0, buffer]);
  await session.run(kernel ?? (await session.kernel("kernels.cl", "count", buffer)), 3);
  expect(await session.read(buffer, 12)).toEqual(Buffer.from(Int32Array.of(1, 2, 3).buffer));
}

test("only the mark that the host gave, and that a site's storage keeps, opens the cache again", async () => {
  const start = async (cacheMark) => {
    const host = user.start().hello({ cacheMark });
    return { host, given: (await host.next()).cacheMark };
  };
  const visit = async (cacheMark) => {
    const { host, given } = await start(cacheMark);
    host.process.stdin.end();
    await host.exit;
    return given;
  };
  const note = join(cache, "note");
  const first = await visit("");
  writeFileSync(note, "");
  expect([await visit(first), existsSync(note)]).toEqual([undefined, true]);

  const running = await start(first);
  expect([await visit(""), existsSync(note)]).toEqual([undefined, true]);
  await running.host.kill();

  const second = await visit("0".repeat(32));
  expect(second).toMatch(/^(?!0+$)[0-9a-f]{32}$/);
  expect([second === first, existsSync(note)]).toEqual([false, false]);
  user.run(["forget", "https://site.example"]);
  expect(readdirSync(join(cache, ".."))).toEqual([]);
  user.configure({});
});

test("a sound cache keeps its files from one session to the next", async () => {
  await expectCounts(await Session.open(user));
  const stamps = () => [...compiledFiles(".so"), ...compiledFiles(".bc")].map((file) => statSync(file).ctimeMs);
  const before = stamps();
  expect(before.length).toBeGreaterThan(1);
  await expectCounts(await Session.open(user));
  expect(stamps()).toEqual(before);
});

test("compiled files that are cut short are made again", async () => {
  await expectCounts(await Session.open(user));
  for (const [ending, share] of [
    [".so", 0.5],
    [".bc", 0.5],
    ["", 0],
  ]) {
    const files = compiledFiles(ending).filter((file) => statSync(file).isFile());
    expect(files.length).toBeGreaterThan(0);
    for (const file of files) truncateSync(file, Math.floor(statSync(file).size * share));
    await expectCounts(await Session.open(user));
  }
});

test("a file that is cut short during a session fails its launch, and the next session removes it", async () => {
  await expectCounts(await Session.open(user));
  const session = await Session.open(user);
  for (const file of compiledFiles(".so")) truncateSync(file, 100);
  const message = expect.stringMatching(/cache (is|was) damaged/);
  await expect(expectCounts(session)).rejects.toMatchObject({ message });
  await expectCounts(await Session.open(user));
});

test.each([
  ["all caches", () => root],
  ["one program's files", () => join(compiledFiles(".bc")[0], "../..")],
])("a session goes on when the user deletes %s", async (_name, folder) => {
  const session = await Session.open(user);
  const builtBefore = await session.kernel("kernels.cl", "count");
  rmSync(folder(), { recursive: true });
  await expectCounts(session, builtBefore);
  await session.call(["waitForBuild", await session.build("kernel void builtAfter() {}")]);

  const mine = readdirSync(spares).sort()[0];
  session.host.process.stdin.end();
  await session.host.exit;
  expect(existsSync(join(spares, mine))).toBe(false);
});

test.each([
  ["a full disk", ["--size", "65536", "--tmpfs", root], /~\/\.cache\/pagecl\S*: No space left/],
  ["a disk with too little room for a build", ["--size", "600000", "--tmpfs", root], /~\/\.cache\S*: No space left/],
  ["a read-only cache", ["--tmpfs", root, "--remount-ro", root], /~\/\.cache\/pagecl\S*: Read-only/],
  ["a read-only home", ["--ro-bind", user.home, user.home], /~\/\.local\S*: Read-only/],
])("%s is named with its folder", async (_name, mounts, cause) => {
  const refusal = await user
    .start({ through: mounted(...mounts) })
    .hello()
    .next();
  expect(refusal).toMatchObject({ type: "closed", message: expect.stringMatching(cause) });
  expect(refusal.message).not.toContain(user.home);
});

test.each([0, 0.5])(
  "a disk that fills during a session, to %f MiB of room, is named and no kernel is blamed",
  async (room) => {
    const session = await Session.open(user, { through: mounted("--size", String(8 * MiB), "--tmpfs", root) });
    // Only the processes under bubblewrap see that disk.
    writeFileSync(`/proc/${session.host.workerPid}/root${root}/filler`, Buffer.alloc((8 - room) * MiB));
    const { message } = await expectCounts(session).catch((error) => error);
    expect(message).toMatch(/~\/\.cache\/pagecl.*(No space left|disk is full)/);
    expect(message).not.toContain("outside a buffer");
  },
);
