import { cpSync, existsSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import browsers from "../../manifests/browsers.json" with { type: "json" };
import ids from "../../manifests/extension-ids.json" with { type: "json" };
import { HOST_PROGRAM } from "../../tools/browser/launch.ts";
import { ROOT } from "../../tools/shell.ts";
import { CHROMIUM_MANIFEST, FIREFOX_MANIFEST, MANIFEST, newUser, put, readJson } from "./user.ts";

const manifestsOf = (user) => user.listing().filter((file) => file.endsWith(MANIFEST));

describe("install", () => {
  test("writes a manifest for each browser that it finds, and says what is left to click", () => {
    const user = newUser("chromium", "firefox-esr");
    const { status, text } = user.pagecl("install");
    expect(status, text).toBe(0);
    expect(manifestsOf(user)).toEqual([CHROMIUM_MANIFEST, FIREFOX_MANIFEST]);
    const common = { name: "org.pagecl.host", type: "stdio", path: realpathSync(HOST_PROGRAM) };
    expect(readJson(user.at(CHROMIUM_MANIFEST))).toMatchObject({
      ...common,
      allowed_origins: [`chrome-extension://${ids.chromium}/`],
    });
    expect(readJson(user.at(FIREFOX_MANIFEST))).toMatchObject({ ...common, allowed_extensions: [ids.firefox] });
    expect(text).toMatch(/Load unpacked.*build\/extension\/chromium/);
    expect(text).toMatch(/Load Temporary Add-on.*build\/extension\/firefox/);
  });

  test.each([
    ["chrome", ".config/google-chrome/NativeMessagingHosts"],
    ["chromium", ".config/chromium/NativeMessagingHosts"],
    ["edge", ".config/microsoft-edge/NativeMessagingHosts"],
    ["brave", ".config/BraveSoftware/Brave-Browser/NativeMessagingHosts"],
    ["vivaldi", ".config/vivaldi/NativeMessagingHosts"],
    ["chrome-beta", ".config/google-chrome-beta/NativeMessagingHosts"],
    ["chrome-dev", ".config/google-chrome-unstable/NativeMessagingHosts"],
    ["edge-dev", ".config/microsoft-edge-dev/NativeMessagingHosts"],
    ["brave-nightly", ".config/BraveSoftware/Brave-Browser-Nightly/NativeMessagingHosts"],
    ["firefox", ".mozilla/native-messaging-hosts"],
  ])("--browser %s writes to %s alone", (name, folder) => {
    const user = newUser("chromium", "firefox");
    expect(user.pagecl("install", "--browser", name).status).toBe(0);
    expect(manifestsOf(user)).toEqual([join(folder, MANIFEST)]);
  });

  test("finds a browser that is not on the PATH by its profile, under XDG_CONFIG_HOME", () => {
    const user = newUser();
    user.env.XDG_CONFIG_HOME = user.at("réglages");
    put(user.at("réglages/vivaldi/Local State"), "{}");
    expect(user.pagecl("install").status).toBe(0);
    expect(manifestsOf(user)).toEqual([`réglages/vivaldi/NativeMessagingHosts/${MANIFEST}`]);
  });

  test("--profile takes a relative path, and leaves the default profile alone", () => {
    const user = newUser("chromium");
    expect(user.pagecl("install", "--browser", "chromium", "--profile", "[work, 仕事]/").status).toBe(0);
    expect(manifestsOf(user)).toEqual([`[work, 仕事]/NativeMessagingHosts/${MANIFEST}`]);
  });

  test("finds channels and forks, and the doctor misses the manifest of each until then", () => {
    const user = newUser("google-chrome-beta", "librewolf");
    put(user.at(".config/BraveSoftware/Brave-Browser-Nightly/Local State"), "{}");
    user.env.OCL_ICD_VENDORS = user.home;
    const missing = () =>
      [...user.pagecl("doctor").text.matchAll(/FAULT +(.*): the manifest/g)].map(([, title]) => title);
    expect(missing()).toEqual(["Google Chrome Beta", "Brave Nightly", "Firefox", "LibreWolf"]);
    expect(user.pagecl("install").status).toBe(0);
    expect(missing()).toEqual([]);
    expect(readJson(user.at(".librewolf/native-messaging-hosts", MANIFEST)).allowed_extensions).toEqual([ids.firefox]);
  });

  test.each([
    ["LibreWolf's folder", [], [".librewolf"], [".librewolf/native-messaging-hosts", dirname(FIREFOX_MANIFEST)]],
    ["a profile in Firefox's folder", [], [".mozilla/firefox/a.default"], [dirname(FIREFOX_MANIFEST)]],
    [
      "an unknown fork of Firefox",
      [".wolf/profiles.ini"],
      [".wolf"],
      [dirname(FIREFOX_MANIFEST), ".wolf/native-messaging-hosts"],
    ],
    ["a new folder for Firefox", [], ["new", "--browser", "firefox"], [dirname(FIREFOX_MANIFEST)]],
    [
      "one of Chromium's profiles",
      ["data/Local State", "data/Default/Preferences"],
      ["data/Default"],
      ["data/NativeMessagingHosts"],
    ],
  ])("--profile with %s writes what that browser reads", (_what, files, args, folders) => {
    const user = newUser();
    for (const file of files) put(user.at(file), "");
    expect(user.pagecl("install", "--profile", ...args).status).toBe(0);
    expect(manifestsOf(user)).toEqual(folders.map((folder) => join(folder, MANIFEST)));
  });

  test("the doctor gives the command for a browser that PageCL does not know", () => {
    const user = newUser();
    user.env.OCL_ICD_VENDORS = user.home;
    for (const file of [".config/fork/Local State", ".config/fork/Last Version", ".wolf/profiles.ini"])
      put(user.at(file), "");
    const cures = () => user.pagecl("doctor").text.match(/install --profile .*/g);
    expect(cures()).toEqual([expect.stringContaining(".config/fork"), expect.stringContaining(".wolf")]);
    user.pagecl("install", "--profile", ".config/fork", "--profile", ".wolf");
    expect(cures()).toBe(null);
  });

  test("says whose browsers it sets up when it is run through sudo", () => {
    const user = newUser("chromium");
    user.env.SUDO_USER = "ada";
    expect(user.pagecl("install").text).toContain(`browsers of ${user.home}. For those of ada, run it without sudo.`);
  });

  test("names the cause when it has no browser, an unknown one, or a folder that it cannot write", () => {
    const user = newUser();
    put(user.at("file"), "");
    const firefoxProfile = dirname(put(join(user.root, "profile/prefs.js"), ""));
    for (const [args, cause] of [
      [[], /found no browser.*--browser NAME/],
      [["--browser", "netscape"], new RegExp(`netscape.*${browsers.map(({ name }) => name).join(".*")}`)],
      [["--profile", "file"], /cannot write .*\/file: /],
      [["--profile", ""], /--profile/],
      [["--profile", firefoxProfile], /profile of Firefox.*--browser/],
    ] as const) {
      const { status, text } = user.pagecl("install", ...args);
      expect(status, text).not.toBe(0);
      expect(text).toMatch(cause);
    }
    expect(user.listing()).toEqual(["file"]);
  });

  test("--copy makes an installation that outlives its source, and can be repeated", () => {
    const user = newUser("chromium");
    const source = join(user.root, "télé chargé");
    cpSync(HOST_PROGRAM, join(source, "bin/pagecl"));
    cpSync(join(ROOT, "build/extension"), join(source, "extension"), { recursive: true });
    const first = user.run(join(source, "bin/pagecl"), "install", "--copy");
    expect(first.text).toContain(user.at(".local/share/pagecl/extension/chromium"));
    rmSync(source, { recursive: true });

    const command = user.at(".local/bin/pagecl");
    expect(user.run(command, "install", "--copy").status).toBe(0);
    expect(readJson(user.at(CHROMIUM_MANIFEST)).path).toBe(user.at(".local/share/pagecl/bin/pagecl"));
    expect(user.run(command, "uninstall").status).toBe(0);
    expect(user.listing()).toEqual([]);
  });

  test("a copy finds the PoCL in the data folder, which uninstall removes", () => {
    const user = newUser("chromium");
    const prefix = user.at(".local/share/pagecl/conda/pocl7");
    put(join(prefix, "etc/OpenCL/vendors/pocl.icd"), put(join(prefix, "lib/libpocl.so.2.99.0"), "not a library"));
    put(join(prefix, "pagecl-packages.txt"), "pocl-cpu=7");
    user.pagecl("install", "--copy");
    const command = user.at(".local/bin/pagecl");
    const { text } = user.run(command, "doctor");
    expect(text.match(/(?<=Driver ).*libpocl[^,]*/g)).toEqual([join(prefix, "lib/libpocl.so.2.99.0")]);
    user.run(command, "uninstall");
    expect(user.listing().filter((path) => path.startsWith(".local/share/pagecl"))).toEqual([]);
  });

  test("--copy keeps a command of the same name that is not its own", () => {
    const user = newUser("chromium");
    const theirs = put(user.at(".local/bin/pagecl"), "theirs");
    expect(user.pagecl("install", "--copy").text).toContain(`Left ${theirs} as it is`);
    user.pagecl("uninstall");
    expect(readFileSync(theirs, "utf8")).toBe("theirs");
  });
});

describe("uninstall", () => {
  test("removes all that several installs wrote, custom profiles included, and nothing else", () => {
    const user = newUser("chromium", "firefox", "brave");
    put(user.at(".config/chromium/NativeMessagingHosts/org.example.other.json"), "{}");
    put(user.at(".config/pagecl/settings.json"), '{"version":1}');
    const before = user.listing();
    user.pagecl("install");
    user.pagecl("install", "--profile", user.at("new/deep/profile"), "--profile", "second");
    user.pagecl("install");
    expect(manifestsOf(user)).toHaveLength(5);

    expect(user.pagecl("uninstall").text).toContain(`Kept your data in ${user.at(".config/pagecl")}`);
    expect(user.listing()).toEqual(before);
    expect(user.pagecl("uninstall")).toMatchObject({ status: 0, text: expect.stringContaining("nothing") });
  });

  test("keeps a folder that it made once a browser has used it, and copes with one that is gone", () => {
    const user = newUser();
    user.pagecl("install", "--profile", "used", "--profile", "gone");
    put(user.at("used/Local State"), "{}");
    rmSync(user.at("gone"), { recursive: true });
    expect(user.pagecl("uninstall").status).toBe(0);
    expect(user.listing()).toEqual(["used", "used/Local State"]);
  });

  test.each([
    ["damaged", '{"version":1,"fi', /installed\.json.*damaged/],
    ["from a newer PageCL", '{"version":2}', /has version 2, and this PageCL knows version 1/],
  ])("explains a ledger that is %s, and works once that is deleted", (_, content, message) => {
    const user = newUser("chromium");
    user.pagecl("install");
    const ledger = put(user.at(".local/state/pagecl/installed.json"), content);
    expect(user.pagecl("uninstall")).toMatchObject({ status: 1, text: expect.stringMatching(message) });
    expect(readFileSync(ledger, "utf8")).toBe(content);
    rmSync(ledger);
    expect(user.pagecl("uninstall").status).toBe(0);
    expect(existsSync(user.at(CHROMIUM_MANIFEST))).toBe(false);
  });
});
