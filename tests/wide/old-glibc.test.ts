/** The tarball on a system that has nothing but the C library of RHEL 8, a linker and a driver. */
import { spawnSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { output } from "../../packaging/common.ts";
import { writePackages } from "../../packaging/index.ts";
import { buildPortableHost, portableToolchain } from "../../packaging/portable.ts";
import { pocl7 } from "../../tools/pocl.ts";
import { newUser, put } from "../install/user.ts";

test("the tarball's host runs a confined kernel on glibc 2.28, where Debian's does not start", () => {
  const user = newUser();
  const packages = writePackages(user.root, buildPortableHost("tests"));
  output("tar", ["--extract", "--file", packages.tarball, "--strip-components=1"], user.home);
  output("dpkg-deb", ["--extract", packages.deb, user.at("deb")]);
  const tool = (path: string) => realpathSync(join(portableToolchain(), path));
  const sysroot = tool("x86_64-conda-linux-gnu/sysroot");
  const icd = put(join(user.root, "pocl.icd"), "/opt/pocl/lib/libpocl.so.2");
  const system = [
    ...["--ro-bind", `${sysroot}/lib64`, "/lib64", "--ro-bind", `${sysroot}/usr/lib64`, "/usr/lib64"],
    // PoCL runs the system's linker.
    ...["--ro-bind", tool("bin/x86_64-conda-linux-gnu-ld"), "/usr/bin/ld", "--ro-bind", tool("lib"), "/usr/lib"],
    ...["--ro-bind", realpathSync(pocl7()), "/opt/pocl"],
    ...["--ro-bind", icd, "/etc/OpenCL/vendors/pocl.icd", "--ro-bind", "/sys", "/sys"],
    ...["--proc", "/proc", "--dev", "/dev", "--bind", user.home, "/home/ada", "--setenv", "HOME", "/home/ada"],
  ];
  const run = (...command: string[]) => spawnSync("bwrap", [...system, ...command], { encoding: "utf8" });

  expect(run("/lib64/libc.so.6").stdout).toContain("version 2.28");
  expect(run("/home/ada/deb/usr/bin/pagecl", "--version").status).not.toBe(0);
  const { stdout, stderr } = run("/home/ada/bin/pagecl", "doctor");
  expect(stdout, stderr).toMatch(/ok .*result is right/);
  expect(output("readelf", ["--dynamic", user.at("bin/pagecl")])).toMatch(/path: \[\$ORIGIN\/\.\.\/lib\]/);
});
