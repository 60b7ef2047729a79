/** Drivers, devices and kernels that this machine does not have. */
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROGRAM, User } from "./host.ts";
import { homeInSight, MOCK_DRIVER, WITH_GPU, withDevices, withLandlock } from "./machines.ts";
import { openNative } from "./native.ts";
import { Session } from "./session.ts";

const user = new User();
const { EACCES } = constants.errno;
const newFolder = () => mkdtempSync(join(user.home, "folder-"));

/** The log of `pagecl devices`. */
function devices(through: string[], env: object): string {
  const options = { env: { ...user.env, PAGECL_DEBUG: "1", ...env }, encoding: "utf8" };
  return spawnSync(through[0], [...through.slice(1), PROGRAM, "devices"], options).stderr;
}

test("a driver may do what ROCm, Intel's runtime and Mesa do, but not open a display's device", () => {
  const log = devices(WITH_GPU, { OCL_ICD_VENDORS: MOCK_DRIVER });
  const results = [...log.matchAll(/worker: mock (.*)/g)].map(([, result]) => result);
  expect(results.length, log).toBe(23);
  expect(results.filter((result) => !result.endsWith(": ok"))).toEqual(["/dev/dri/card0: EACCES"]);
  expect(log).not.toContain("refused");
});

test("a worker reads the libraries that the loader finds for its driver, and no other file beside them", async () => {
  const vendor = join(user.home, "a vendor");
  cpSync(join(MOCK_DRIVER, "../.."), vendor, { recursive: true });
  for (const file of ["a vendor/helper/notes.txt", "notes.txt", "libplugin.so.1"])
    writeFileSync(join(user.home, file), "");
  const vendors = newFolder();
  cpSync("/etc/OpenCL/vendors/pocl.icd", join(vendors, "pocl.icd"));
  writeFileSync(join(vendors, "mock.icd"), join(vendor, "driver/libmock-driver.so"));

  const { system } = await openNative(user, { env: { OCL_ICD_VENDORS: vendors, LD_LIBRARY_PATH: user.home } });
  expect(user.log).toContain("mock its dependency: ok");
  expect(await system("open", join(user.home, "libplugin.so.1"), 0)).toBeGreaterThan(0);
  for (const folder of [user.home, join(vendor, "helper")]) {
    expect(await system("open", join(folder, "notes.txt"), 0)).toBe(-EACCES);
  }
});

test("a library in the site's cache is not loaded, even if LD_LIBRARY_PATH has an empty entry", async () => {
  const cache = join(user.home, ".cache/pagecl/kernels/https+site.example");
  mkdirSync(cache, { recursive: true });
  for (const name of ["libseccomp.so.2", "libhwloc.so.15"]) writeFileSync(join(cache, name), "not a library");
  const session = await Session.open(user, { env: { LD_LIBRARY_PATH: "/nonexistent:" } });
  expect(await session.answers()).toBe(true);
});

test("the page is told why a driver did not load, without the home folder's name", async () => {
  const library = join(user.home, "libalone.so");
  cpSync(MOCK_DRIVER, library);
  const { driverFaults } = await user
    .start({ env: { OCL_ICD_VENDORS: library } })
    .hello()
    .next();
  expect(driverFaults).toEqual([expect.stringMatching(/libmock-helper\.so: cannot open.*LD_LIBRARY_PATH/)]);
  writeFileSync(library, "");
  const ready = await user
    .start({ env: { OCL_ICD_VENDORS: library } })
    .hello()
    .next();
  expect(ready.driverFaults).toEqual([
    expect.stringMatching(/: ~\/libalone\.so: file too short\. Install that driver/),
  ]);
});

test.each([
  ["after a boot", [], "-c=255\n-c=0 -u\n"],
  ["when only the display has run", ["nvidiactl", "nvidia0"], "-c=0 -u\n"],
  ["not when they exist", ["nvidiactl", "nvidia0", "nvidia-uvm"], ""],
])("NVIDIA's helper is asked for the missing device files: %s", (_name, present, expected) => {
  const folder = newFolder();
  const calls = join(folder, "calls");
  writeFileSync(calls, "");
  // A confined process could neither run this nor write its record.
  writeFileSync(join(folder, "nvidia-modprobe"), `#!/bin/sh\necho "$*" >>${calls}\n`, { mode: 0o755 });
  const env = { PATH: `${folder}:${user.env.PATH}`, OCL_ICD_VENDORS: "libnvidia-opencl.so.1" };
  devices(withDevices(...present), env);
  expect(readFileSync(calls, "utf8")).toBe(expected);
});

test.each([1, 2, 3, 4, 5, 6])(
  "under Landlock ABI %i a new kernel compiles and runs, and stays shut in",
  async (abi) => {
    rmSync(join(user.home, ".cache"), { recursive: true, force: true });
    const file = join(newFolder(), "canary");
    writeFileSync(file, "kept");
    const { system } = await openNative(user, { through: withLandlock(abi), env: homeInSight(user.home) });
    const [O_RDONLY, O_WRONLY, O_CREAT, O_TRUNC] = [0, 1, 0o100, 0o1000];
    for (const flags of [O_RDONLY, O_WRONLY, O_TRUNC]) expect(await system("open", file, flags)).toBe(-EACCES);
    expect(await system("truncate", file, 0)).toBeLessThan(0);
    expect(await system("rename", file, "stolen")).toBeLessThan(0);
    expect(readFileSync(file, "utf8")).toBe("kept");

    // This shows that the kernel does seem older.
    expect(await system("open", "own", O_WRONLY | O_CREAT, 0o600)).toBeGreaterThan(0);
    expect(await system("rename", "own", "tmp/own")).toBe(abi === 1 ? -constants.errno.EXDEV : 0);
  },
);
