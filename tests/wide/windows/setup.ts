import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { protocolOf } from "../../../extension/background/envelope.ts";
import { VERSION } from "../../../packaging/common.ts";
import { writeSetup } from "../../../packaging/windows/setup.ts";
import { eventually } from "../../browser/harness/rig.ts";
import { USER } from "./wine.ts";

const LOCAL = `C:\\users\\${USER}\\AppData\\Local`;
const FOLDER = `${LOCAL}\\Programs\\PageCL`;
const ENTRY = "Software\\Microsoft\\Windows\\CurrentVersion\\Uninstall\\PageCL";
const SHORT_PATH = "C:\\tools";
/** It is longer than the 1,024 characters at which an NSIS script would cut it. Wine finds no program with it. */
const LONG_PATH = `%USERPROFILE%\\bin;${Array.from({ length: 100 }, (_, index) => `C:\\tools\\tool ${index}`).join(";")}`;
const BROWSERS = {
  "Google\\Chrome": "chromium",
  Chromium: "chromium",
  "Microsoft\\Edge": "chromium",
  Mozilla: "firefox",
};

/** The tests run in order, as the steps of one user. */
export function setupTests(wine) {
  const installed = join(wine.local, "Programs/PageCL");
  const settings = () => readFileSync(join(wine.settingsFolder, "settings.json"), "utf8");
  const runSetup = (version) => wine.run([writeSetup(wine.env.HOME, version), "/S"]);
  // A new process gets its PATH from the registry.
  const pagecl = (...args) => wine.run(["cmd", "/c", "pagecl", ...args]);
  const setPath = (path) =>
    wine.run(["reg", "add", "HKCU\\Environment", "/v", "Path", "/t", "REG_EXPAND_SZ", "/d", path, "/f"]);
  let before;
  let settingsBefore;

  /** What is in the user's registry now that was not before. Wine keeps some values of its own up to date. */
  async function changes() {
    const now = await wine.registry("HKCU");
    const names = Object.keys({ ...before, ...now }).filter(
      (name) => !/^(Software\\Wine|System)\\|Shell Folders/.test(name),
    );
    return Object.fromEntries(names.filter((name) => now[name] !== before[name]).map((name) => [name, now[name]]));
  }

  const registered = (version, path) => ({
    ...Object.fromEntries(
      Object.entries(BROWSERS).map(([key, family]) => [
        `Software\\${key}\\NativeMessagingHosts\\org.pagecl.host\\@`,
        `${LOCAL}\\PageCL\\Manifests\\${family}\\org.pagecl.host.json`,
      ]),
    ),
    "Environment\\Path": `${path};${FOLDER}\\bin`,
    [`${ENTRY}\\DisplayName`]: "PageCL",
    [`${ENTRY}\\DisplayVersion`]: version,
    [`${ENTRY}\\InstallLocation`]: FOLDER,
    [`${ENTRY}\\UninstallString`]: `"${FOLDER}\\uninstall.exe"`,
    [`${ENTRY}\\QuietUninstallString`]: `"${FOLDER}\\uninstall.exe" /S`,
    [`${ENTRY}\\NoModify`]: "dword:00000001",
    [`${ENTRY}\\NoRepair`]: "dword:00000001",
  });

  test("a silent install registers the host with each browser, and adds to the PATH", async () => {
    await setPath(SHORT_PATH);
    before = await wine.registry("HKCU");
    expect(await runSetup("0.0.9")).toEqual({ status: 0, text: "" });
    expect(await changes()).toEqual(registered("0.0.9", SHORT_PATH));
    for (const family of ["chromium", "firefox"]) {
      const manifest = readFileSync(join(wine.local, "PageCL/Manifests", family, "org.pagecl.host.json"), "utf8");
      expect(JSON.parse(manifest).path).toBe(`${FOLDER}\\bin\\pagecl.exe`);
      expect(existsSync(join(installed, "extension", family, "manifest.json"))).toBe(true);
    }
  });

  test("pagecl is then on the PATH, lists the devices, and its doctor finds no fault", async () => {
    wine.writeSettings({ confinement: { mode: "off" } });
    expect(await pagecl("devices")).toEqual({
      status: 0,
      text: expect.stringMatching(/Portable Computing.*\n.*: cpu,/),
    });
    const { status, text } = await pagecl("doctor");
    expect(status, text).toBe(0);
    expect(text).toMatch(/ok +Brave: .*ok +Firefox: .*ran a kernel.*, and the result is right/s);
  });

  test("the doctor names a browser whose key is gone", async () => {
    await wine.run(["reg", "delete", "HKCU\\Software\\Mozilla\\NativeMessagingHosts\\org.pagecl.host", "/f"]);
    expect((await pagecl("doctor")).text).toMatch(
      /FAULT +Firefox: the registry names no manifest.\n.*"C:.*" install --browser firefox/,
    );
  });

  test("an upgrade, while a browser runs the host, replaces the files and keeps the settings and a long PATH", async () => {
    await pagecl("allow", "https://kept.example");
    settingsBefore = settings();
    expect(settingsBefore).toContain("kept.example");
    const [stale, program] = [join(installed, "extension/chromium/stale.js"), join(installed, "bin/pagecl.exe")];
    writeFileSync(stale, "");
    const original = readFileSync(program);
    writeFileSync(program, "an older build", { flag: "a" });
    const host = wine.connect(program);
    await host.ask({ type: "getSettings", protocol: protocolOf(VERSION) });

    await setPath(LONG_PATH);
    before["Environment\\Path"] = LONG_PATH;
    expect(await runSetup(VERSION)).toEqual({ status: 0, text: "" });
    expect(await changes()).toEqual(registered(VERSION, LONG_PATH));
    expect([readFileSync(program).equals(original), existsSync(stale), host.process.exitCode]).toEqual([
      true,
      false,
      null,
    ]);
    expect(settings()).toBe(settingsBefore);
  });

  test("uninstalling leaves the registry as it was, and no file but the settings", async () => {
    expect((await wine.run([join(installed, "uninstall.exe"), "/S"])).status).toBe(0);
    // The uninstaller goes on as a copy of itself, so that it can delete its own file.
    await eventually(async () => expect(await changes()).toEqual({}));
    expect([installed, join(wine.local, "PageCL")].filter(existsSync)).toEqual([]);
    expect(settings()).toBe(settingsBefore);
  });
}
