import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import ids from "../../manifests/extension-ids.json" with { type: "json" };
import { ROOT } from "../../tools/shell.ts";
import { CHROMIUM_MANIFEST, FIREFOX_MANIFEST, MANIFEST, newUser, put, readJson } from "./user.ts";

/** The findings of one section that carry `label`, each with its cure. */
function findings(text: string, section: string, label = "FAULT") {
  const lines = text.split("\n\n").find((part) => part.startsWith(section)) ?? "";
  return [...lines.matchAll(new RegExp(`^  ${label} +(.*)\\n +Cure: (.*)`, "gm"))].map(([, problem, cure]) => ({
    problem,
    cure,
  }));
}

/** With no driver the doctor starts no worker, which the tests of other faults need not wait for. */
function userWithoutDrivers(...programs: string[]) {
  const user = newUser(...programs);
  user.env.OCL_ICD_VENDORS = join(user.root, "vendors");
  mkdirSync(user.env.OCL_ICD_VENDORS);
  return user;
}

function edit(file: string, change: object) {
  put(file, JSON.stringify({ ...readJson(file), ...change }));
}

test("a sound installation has no faults, and a confined worker runs a kernel", () => {
  const user = newUser("chromium", "firefox");
  user.pagecl("install");
  const { status, text } = user.pagecl("doctor");
  expect(status, text).toBe(0);
  expect(text).toMatch(/ok +Chromium: .*\n.*ok +Firefox: /);
  expect(text).toMatch(/ok +The worker is confined/);
  expect(text).toMatch(/ok +\S.* ran a kernel.*, and the result is right/);
});

test("an old PoCL gets a note while it refuses barriers, and is a fault once it may miscompile them", () => {
  const user = newUser();
  user.env.OCL_ICD_VENDORS = "/etc/OpenCL/vendors/pocl.icd";
  const { text } = user.pagecl("doctor");
  const cure = expect.stringContaining("Install PoCL 4 or later");
  expect(findings(text, "Computing")).toEqual([]);
  expect(findings(text, "Computing", "note")).toEqual([{ problem: expect.stringMatching(/refuses.*barriers/), cure }]);
  user.pagecl("set", "unsafeBarriers", "true");
  const problem = expect.stringContaining("miscompiles kernels");
  expect(findings(user.pagecl("doctor").text, "Computing")).toEqual([{ problem, cure }]);
});

describe("a broken manifest gets its own diagnosis, and a cure that works when pasted", () => {
  const profile = "my 'own' profile";
  const custom = join(profile, "NativeMessagingHosts", MANIFEST);
  const olderHost = (user) => put(user.at("old/pagecl"), "#!/bin/sh\necho pagecl 0.0.1\n", 0o755);

  test.each([
    ["none", custom, (file) => rmSync(file), /is missing/],
    [
      "a dead path",
      CHROMIUM_MANIFEST,
      (file) => edit(file, { path: "/gone/pagecl" }),
      /\/gone\/pagecl.*does not exist/,
    ],
    ["a path that is no program", FIREFOX_MANIFEST, (file) => edit(file, { path: file }), /not a program/],
    [
      "another Chromium extension's id",
      CHROMIUM_MANIFEST,
      (file) => edit(file, { allowed_origins: [`chrome-extension://${"a".repeat(32)}/`] }),
      new RegExp(`another extension.*a{32}.*${ids.chromium}`),
    ],
    [
      "another Firefox extension's id",
      FIREFOX_MANIFEST,
      (file) => edit(file, { allowed_extensions: ["other@example.org"] }),
      new RegExp(`another extension.*other@example.org.*${ids.firefox}`),
    ],
    [
      "an older host",
      custom,
      (file, user) => edit(file, { path: olderHost(user) }),
      /"pagecl 0\.0\.1".*this host is \d/,
    ],
    ["cut short", FIREFOX_MANIFEST, (file) => put(file, '{"name":'), /not a JSON object/],
    ["a relative path", CHROMIUM_MANIFEST, (file) => edit(file, { path: "pagecl" }), /not absolute/],
  ])("%s", (_, manifest, damage, diagnosis) => {
    const user = userWithoutDrivers("chromium", "firefox");
    user.pagecl("install");
    user.pagecl("install", "--profile", profile);
    damage(user.at(manifest), user);

    const faults = findings(user.pagecl("doctor").text, "Browsers");
    expect(faults).toEqual([{ problem: expect.stringMatching(diagnosis), cure: expect.stringMatching(/^Run: /) }]);
    expect(faults[0].problem).toContain(user.at(manifest));
    expect(user.run("/bin/sh", "-c", faults[0].cure.replace("Run: ", "")).status).toBe(0);
    expect(findings(user.pagecl("doctor").text, "Browsers")).toEqual([]);
  });
});

test("a browser with no manifest of the user's is judged by the system's", () => {
  const system = `/etc/opt/edge/native-messaging-hosts/${MANIFEST}`;
  const { text } = userWithoutDrivers("microsoft-edge").pagecl("doctor");
  expect(text).toMatch(existsSync(system) ? system : /FAULT +Microsoft Edge: .* is missing.\n.*install --browser edge/);
});

test("a Snap browser is a fault when it is the only one, and a note beside another", () => {
  const user = userWithoutDrivers("chromium");
  mkdirSync(user.at("snap/chromium"), { recursive: true });
  const snap = {
    problem: expect.stringMatching(/Snap build of Chromium/),
    cure: expect.stringMatching(/from a \.deb/),
  };
  expect(user.pagecl("install").text).toMatch(/Note: The Snap build of Chromium/);
  expect(findings(user.pagecl("doctor").text, "Browsers")).toEqual([snap]);

  user.pagecl("install", "--browser", "firefox");
  const { text } = user.pagecl("doctor");
  expect(findings(text, "Browsers")).toEqual([]);
  expect(findings(text, "Browsers", "note")).toEqual([snap]);
});

test("with no driver at all, the doctor says what to install", () => {
  const user = userWithoutDrivers();
  put(join(user.root, "vendors/gone.icd"), "libgone-opencl.so.1\n");
  const { status, text } = user.pagecl("doctor");
  expect(status).toBe(1);
  expect(findings(text, "Computing")).toEqual([
    { problem: "No OpenCL driver is installed.", cure: expect.stringContaining("pocl-opencl-icd") },
  ]);
  expect(findings(text, "Computing", "note")[0].problem).toMatch(/libgone-opencl.*gone\.icd/);
});

test("a driver with no devices is a fault that says what to install", () => {
  const user = newUser();
  user.env.POCL_DEVICES = "none";
  user.env.OCL_ICD_VENDORS = "/etc/OpenCL/vendors/pocl.icd";
  expect(findings(user.pagecl("doctor").text, "Computing")).toEqual([
    { problem: expect.stringMatching(/device/), cure: expect.stringContaining("pocl-opencl-icd") },
  ]);
});

test("damaged settings are a fault that names the file", () => {
  const user = userWithoutDrivers();
  const file = put(user.at(".config/pagecl/settings.json"), "{");
  const [fault] = findings(user.pagecl("doctor").text, "Computing");
  expect(fault).toEqual({
    problem: expect.stringMatching(/settings are unusable/),
    cure: expect.stringContaining(file),
  });
});

test("a driver with no devices does not hide a good one", () => {
  const user = userWithoutDrivers();
  user.env.POCL_DEVICES = "none";
  cpSync("/etc/OpenCL/vendors/pocl.icd", join(user.root, "vendors/1.icd"));
  put(
    join(user.root, "vendors/2.icd"),
    execFileSync("find", ["/usr/lib", "-name", "liboclgrind-rt-icd.so", "-print", "-quit"], { encoding: "utf8" }),
  );
  const { text } = user.pagecl("doctor");
  expect(findings(text, "Computing"), text).toEqual([]);
  expect(text).toMatch(/ok +Oclgrind.* ran a kernel/);
});

const OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";

test("a driver that does not load is a fault, in the loader's words and with the cure", () => {
  const user = userWithoutDrivers();
  cpSync("/etc/OpenCL/vendors/pocl.icd", join(user.root, "vendors/pocl.icd"));
  // Away from its own folder, the mock driver lacks the library that it depends on.
  cpSync(join(ROOT, "build/mock-driver/driver/libmock-driver.so"), user.at("libmock-driver.so"));
  put(join(user.root, "vendors/broken.icd"), user.at("libmock-driver.so"));
  put(join(user.root, "vendors/gone.icd"), "libgone.so");
  const { text } = user.pagecl("doctor");
  const cure = expect.stringMatching(/broken\.icd.*libmock-helper\.so: cannot open shared object.*Install the package/);
  expect(findings(text, "Computing")).toEqual([{ problem: expect.stringContaining("does not load"), cure }]);
  expect(text).toMatch(/ok +\S.* ran a kernel/);
});

test("a report runs every fixture on each device, and names neither the home folder nor a site", () => {
  const user = userWithoutDrivers("chromium");
  cpSync("/etc/OpenCL/vendors/pocl.icd", join(user.root, "vendors/1.icd"));
  put(join(user.root, "vendors/2.icd"), OCLGRIND);
  user.pagecl("install");
  user.pagecl("allow", "https://private.example");
  put(user.at(".local/state/pagecl/host.log"), "https://private.example\n");
  const { status, text } = user.pagecl("doctor", "--report", "--seconds", "600");
  expect(status, text).toBe(0);
  const passed = readdirSync(join(ROOT, "tests/fixtures")).map((name) => `  ok     ${name.replace(".json", "")}`);
  const sections = text.split("\n\n").filter((part) => part.startsWith("Fixtures on"));
  expect(sections.map((part) => part.split("\n").slice(1))).toEqual([passed, passed]);
  expect(sections.sort()).toEqual([expect.stringContaining("Oclgrind"), expect.stringContaining("PoCL")]);
  expect(text).toMatch(/Linux \d.*Landlock ABI \d+.*\nOCL_ICD_VENDORS=/);
  expect(text).toContain("~/.config/chromium");
  for (const secret of [user.home, "private.example"]) expect(text).not.toContain(secret);
});

test("a report that runs out of time says which fixtures it left out", () => {
  const user = newUser();
  // Four devices, each of which compiles every kernel, cannot be done in a second.
  user.env.POCL_DEVICES = Array(4).fill("basic").join(" ");
  const { text } = user.pagecl("doctor", "--report", "--seconds", "1");
  expect(text).toMatch(/note +scale was not run: time is up\.\n.*--seconds/);
  expect(text).toMatch(/\nThe log of this run\n/);
});
