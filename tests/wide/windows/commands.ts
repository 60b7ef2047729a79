import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { FILE_SIZE } from "../../../client/threads/rings.ts";
import { protocolOf } from "../../../extension/background/envelope.ts";
import { VERSION } from "../../../packaging/common.ts";
import { WINDOWS_TREE } from "../../../packaging/windows/setup.ts";
import { ROOT } from "../../../tools/shell.ts";
import { HOST, USER, windowsPath } from "./wine.ts";

const FIXTURES = join(ROOT, "tests/fixtures");

export function commandTests(wine) {
  const pagecl = (...args) => wine.run([HOST, ...args]);
  beforeEach(() => wine.writeSettings({ confinement: { mode: "off" } }));

  test.each(["process", "session"])("the unit tests of %s pass", async (name) => {
    const { status, text } = await wine.run([join(WINDOWS_TREE, `bin/${name}-tests.exe`)]);
    expect(status, text).toBe(0);
    expect(Number(/PASSED +] (\d+) tests/.exec(text)?.[1])).toBeGreaterThan(10);
  });

  test.each(readdirSync(FIXTURES))("%s gets the expected reply to each step", async (name) => {
    const file = join(FIXTURES, name);
    const { status, text } = await pagecl("replay", windowsPath(file));
    expect(status, text).toBe(0);
    // Under Wine, what the driver's compiler says on standard error is mixed in.
    expect(text.match(/^{/gm)).toHaveLength(JSON.parse(readFileSync(file, "utf8")).steps.length);
  });

  test("Wine's own OpenCL.dll runs a fixture whose name is not ASCII", async () => {
    writeFileSync(join(wine.home, "größe 1.json"), readFileSync(join(FIXTURES, "scale.json")));
    const { status, text } = await wine.run([HOST, "replay", `C:\\users\\${USER}\\größe 1.json`], {
      PAGECL_OPENCL: "",
    });
    expect(status, text).toBe(0);
  });

  test("what a driver prints through Windows's newer C library reaches the page", async () => {
    const { text } = await wine.run([HOST, "replay", windowsPath(join(FIXTURES, "linking.json"))], {
      POCL_MOCK_SAY: "unflushed",
    });
    expect(text).toContain('"printf":"unflushed\\n');
  });

  test("a missing OpenCL.dll is a message that says what to install", async () => {
    const without = { PAGECL_OPENCL: "", WINEDLLOVERRIDES: `${wine.env.WINEDLLOVERRIDES};opencl=d` };
    const { status, text } = await wine.run([HOST, "devices"], without);
    expect(status).toBe(1);
    expect(text).toMatch(/OpenCL\.dll did not load: .*Install the graphics driver from your GPU's maker/);
  });

  test("a worker that is not shut in refuses to run, and names each check that it failed", async () => {
    wine.writeSettings({});
    const { status, text } = await pagecl("devices");
    expect(status).toBe(1);
    expect(text).toMatch(
      /cannot confine.*not in an AppContainer.*reading the user's files.*writing them.*any code as you/,
    );
    expect((await pagecl("doctor")).text).toMatch(/FAULT +The worker cannot be confined/);
  });

  test("with best-effort it runs, and the log says that it is not confined", async () => {
    wine.writeSettings({ confinement: { mode: "best-effort" } });
    expect(await pagecl("devices")).toEqual({ status: 0, text: expect.stringContaining("Portable Computing") });
    expect(readFileSync(join(wine.local, "PageCL/host.log"), "utf8")).toContain("not fully confined");
  });

  test("the doctor tells of a device that shows only without confinement, and of the choice and its risk", async () => {
    wine.writeSettings({ confinement: { mode: "best-effort" } });
    const { text } = await wine.run([HOST, "doctor"], { POCL_MOCK_SHY: "1" });
    expect(text).toMatch(
      /FAULT +The driver shows .+ only to a worker that is not confined.\n.*must choose.*your files/,
    );
    expect(text).not.toContain("No driver offers a device");
  });

  test("allow, deny and set write the settings in the user's roaming folder", async () => {
    for (const args of [
      ["allow", "https://A.example/"],
      ["deny", "https://b.example"],
      ["set", "waitSeconds", "5"],
    ]) {
      expect((await pagecl(...args)).status).toBe(0);
    }
    expect(JSON.parse(readFileSync(join(wine.settingsFolder, "settings.json"), "utf8"))).toMatchObject({
      limits: { waitSeconds: 5 },
      sites: [
        { origin: "https://a.example", access: "allow" },
        { origin: "https://b.example", access: "deny" },
      ],
    });
  });

  test.each(["", "lab"])("a shared file that its page could not remove goes with a session on %j", async (machine) => {
    const origin = "https://a.example";
    wine.writeSettings({
      confinement: { mode: "off" },
      sites: [{ origin, access: "allow" }],
      machines: [{ name: "lab", command: [windowsPath(HOST), "serve", "--stdio"], sites: [{ origin }] }],
    });
    const host = wine.connect(HOST);
    const { nonce } = await host.ask({ type: "hello", protocol: protocolOf(VERSION), origin, top: origin, machine });
    const file = join(wine.local, "Microsoft/Edge/User Data/Profile 1/File System/000/t/00/00000001");
    mkdirSync(join(file, ".."), { recursive: true });
    writeFileSync(file, nonce);
    truncateSync(file, FILE_SIZE);
    expect(await host.ask({ type: "share" })).toMatchObject({ ok: true });
    host.process.stdin.end();
    expect(await once(host.process, "exit")).toEqual([0, null]);
    expect(existsSync(file)).toBe(false);
  });

  test("pagecl.exe can be both ends of the link to another machine", async () => {
    const added = await pagecl("machine", "add", "lab", "--", windowsPath(HOST), "serve", "--stdio");
    expect(added.status, added.text).toBe(0);
    expect((await pagecl("doctor")).text).toMatch(/\n.*lab[\s\S]*ok +.* ran a kernel/);
    expect((await pagecl("machine", "list")).text).toMatch(/lab[\s\S]*cpu-/);
  });

  /** Makes the cache of the command line afresh, and a file of the user's that must outlive whatever happens to it. */
  async function freshCache() {
    const caches = join(wine.local, "PageCL/Cache/kernels");
    rmSync(caches, { recursive: true, force: true });
    await pagecl("devices");
    wine.writeSettings({ confinement: { mode: "off" }, limits: { cacheBytes: 64 << 20 } });
    const kept = join(wine.home, "Kept/kept.txt");
    mkdirSync(dirname(kept), { recursive: true });
    writeFileSync(kept, "");
    const cache = join(caches, readdirSync(caches)[0]);
    return { cache, container: join(wine.local, "Packages", `pagecl.worker.${basename(cache)}`, "AC"), kept };
  }

  test.each(["cache", "container"])(
    "a full folder of the %s is emptied, and no link in it is followed",
    async (kind) => {
      const { [kind]: folder, kept } = await freshCache();
      mkdirSync(folder, { recursive: true });
      symlinkSync(dirname(kept), join(folder, "link"));
      writeFileSync(join(folder, "large"), Buffer.alloc(40 << 20));
      await pagecl("devices");
      expect([existsSync(join(folder, "large")), existsSync(kept)]).toEqual([false, true]);
    },
  );

  test("a worker's folder that has itself become a link is neither emptied nor given to the next worker", async () => {
    const { cache, container, kept } = await freshCache();
    const becomeLink = (folder) => {
      rmSync(folder, { recursive: true, force: true });
      mkdirSync(dirname(folder), { recursive: true });
      symlinkSync(dirname(kept), folder);
      onTestFinished(() => rmSync(folder));
    };
    becomeLink(container);
    writeFileSync(join(cache, "large"), Buffer.alloc(40 << 20));
    await pagecl("devices");
    expect(existsSync(join(cache, "large"))).toBe(false);
    becomeLink(cache);
    expect(await pagecl("devices")).toEqual({ status: 1, text: expect.stringContaining("cannot use the link") });
    expect(readdirSync(dirname(kept))).toEqual(["kept.txt"]);
  });
}
