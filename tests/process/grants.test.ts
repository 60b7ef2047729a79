import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { ORIGIN, PROTOCOL, User } from "./host.ts";
import { Session } from "./session.ts";

const user = new User();
const STRANGER = "https://stranger.example";
const NOT_ALLOWED = { type: "closed", name: "PAGECL_NOT_ALLOWED" };

async function asked(hello = { origin: STRANGER }) {
  const host = user.start().hello(hello);
  expect(await host.next()).toEqual({ type: "consent" });
  return host;
}

const request = (message: object) =>
  user
    .start()
    .send({ protocol: PROTOCOL, ...message })
    .next();
const accessOf = (origin: string) => user.settings.sites.find((site) => site.origin === origin)?.access;

test("before an answer no worker starts, and a frame ends the session", async () => {
  const host = await asked();
  expect(host.workerPid).toBeUndefined();
  host.send({ type: "frame", text: '{"ask":true,"seq":1,"calls":[["describe"]]}' });
  expect(await host.next()).toMatchObject({ type: "closed" });
  expect(host.frames).toEqual([]);
});

test.each([
  ["once", "ready", undefined, "consent"],
  ["always", "ready", "allow", "ready"],
  ["never", "closed", "deny", "closed"],
])("the answer %s gives %s, stores %s, and next time gives %s", async (decision, now, stored, later) => {
  expect((await (await asked()).send({ type: "answer", decision }).next()).type).toBe(now);
  expect(accessOf(STRANGER)).toBe(stored);
  expect((await user.start().hello({ origin: STRANGER }).next()).type).toBe(later);
});

test("a grant from elsewhere ends the wait for an answer, and a late answer does no harm", async () => {
  const host = await asked();
  user.run(["allow", STRANGER]);
  expect((await host.next()).type).toBe("ready");
  host.send({ type: "answer", decision: "always" });
  expect(await new Session(host).answers()).toBe(true);
});

test.each(["deny", "off"])("%s wins over a tab's one-time grant", async (access) => {
  user.configure({ sites: [{ origin: ORIGIN, access }] });
  expect(await user.start().hello({ once: true }).next()).toMatchObject(NOT_ALLOWED);
});

test.each([{ origin: "null" }, { origin: "file://" }, { top: "null" }])("%o gets no grant", async (origins) => {
  expect(
    await user
      .start()
      .hello({ ...origins, once: true })
      .next(),
  ).toMatchObject(NOT_ALLOWED);
});

test("a frame needs a grant for its origin under that top-level origin", async () => {
  await asked({ origin: STRANGER, top: ORIGIN });
  await asked({ origin: ORIGIN, top: STRANGER });
  expect(user.run(["allow", ORIGIN, "--top", STRANGER]).status).toBe(0);
  await Session.bare(user, { hello: { origin: ORIGIN, top: STRANGER } });
});

test.each([
  ["denying", () => user.run(["deny", ORIGIN])],
  ["forgetting", () => request({ type: "setSite", origin: ORIGIN, access: "ask" })],
])("%s a site ends its sessions, and no other's", async (_name, revoke) => {
  const revoked = await Session.bare(user);
  const other = await Session.bare(user, { hello: { origin: STRANGER, once: true } });
  await revoke();
  expect(await revoked.host.next()).toMatchObject({
    name: "PAGECL_SESSION_LOST",
    message: expect.stringContaining("no longer allows"),
  });
  expect(await other.answers()).toBe(true);
});

test("an origin has only so many sessions, and one that is killed frees its place", async () => {
  user.configure({ limits: { sessionsPerOrigin: 2 } });
  const [first] = [await Session.bare(user), await Session.bare(user)];
  const refusal = await user.start().hello().next();
  expect(refusal).toMatchObject({ name: "PAGECL_LIMIT", message: expect.stringContaining("has 2 sessions") });
  await Session.bare(user, { hello: { origin: STRANGER, once: true } });
  await first.host.kill();
  await Session.bare(user);
});

test("damaged settings grant nothing, are kept, and are not named to the page", async () => {
  const damaged = readFileSync(user.settingsFile, "utf8").slice(0, -1);
  writeFileSync(user.settingsFile, damaged);
  const refusal = await user.start().hello({ once: true }).next();
  expect(refusal).toMatchObject(NOT_ALLOWED);
  expect(refusal.message).not.toContain(user.home);
  expect(user.run(["allow", STRANGER])).toMatchObject({ status: 1, stderr: expect.stringContaining("is damaged") });
  const { error, settings } = await request({ type: "setSite", origin: STRANGER, access: "allow" });
  expect(error).toContain(user.settingsFile);
  expect(settings).toMatchObject({ sites: [], lane: "auto", limits: { waitSeconds: 900 } });
  expect(readFileSync(user.settingsFile, "utf8")).toBe(damaged);
});

test.each([
  ["empties", () => writeFileSync(user.settingsFile, "")],
  ["removes", () => rmSync(user.settingsFile)],
])("a session goes on while an editor %s the settings and writes them again", async (_name, clear) => {
  const session = await Session.bare(user);
  const saved = readFileSync(user.settingsFile);
  // The host looks at the file four times a second, so it meets some of these gaps.
  for (let save = 0; save < 10; save++) {
    clear();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    writeFileSync(user.settingsFile, saved);
    await sleep(45);
  }
  expect(await session.answers()).toBe(true);
  clear();
  expect(await session.host.next()).toMatchObject({ name: "PAGECL_SESSION_LOST" });
});

test("cpuAsGpu and inject are set from the options and from the command line, and stored only once chosen", async () => {
  expect(await user.start().hello().next()).toMatchObject({ cpuAsGpu: false });
  const { settings } = await request({ type: "setOptions", cpuAsGpu: true });
  expect(settings).toMatchObject({ cpuAsGpu: true, inject: "everywhere" });
  expect(Object.keys(user.settings)).toEqual(["cpuAsGpu", "sites", "version"]);
  expect(await user.start().hello().next()).toMatchObject({ cpuAsGpu: true });

  for (const pair of [
    ["cpu-as-gpu", "false"],
    ["inject", "Allowed"],
    ["waitSeconds", "60"],
  ]) {
    expect(user.run(["set", ...pair]).status).toBe(0);
  }
  expect(user.settings).toMatchObject({ cpuAsGpu: false, inject: "allowed", limits: { waitSeconds: 60 } });
  expect(user.run(["allow", "https://new.test"]).stdout).toContain("press PageCL's toolbar button");
  expect(user.run(["set", "cpuAsGpu", "yes"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("true or false"),
  });
  expect(user.run(["set", "confinement", "off"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("unknown"),
  });
});

test("hosts that write at once lose no grant", async () => {
  const origins = Array.from({ length: 12 }, (_, index) => `https://site${index}.example`);
  await Promise.all(origins.map((origin) => request({ type: "setSite", origin, access: "allow" })));
  expect(origins.map(accessOf)).toEqual(origins.map(() => "allow"));
});

test("options change only what is given, and a bad one changes nothing", async () => {
  await request({ type: "setOptions", lane: "port", limits: { blockingSeconds: 7 } });
  const { error, settings } = await request({ type: "setOptions", lane: "auto", limits: { objects: 0.5 } });
  expect(error).toContain('"objects" must be a whole number');
  expect(settings).toMatchObject({ lane: "port", limits: { blockingSeconds: 7, objects: 1 << 20 } });
  expect(await user.start().hello().next()).toMatchObject({ lane: "port", blockingSeconds: 7 });
});

test("the command line takes an origin as people type it", () => {
  user.configure({ sites: [] });
  for (const typed of ["https://Example.COM", "https://example.com/", "https://example.com:443/a?b"]) {
    expect(user.run(["allow", typed]).stdout).toBe("https://example.com may use PageCL.\n");
  }
  expect(user.settings.sites).toHaveLength(1);
  expect(user.run(["allow", "Example.COM"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("needs a scheme. Write https://example.com"),
  });
});
