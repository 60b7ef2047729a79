/** The drivers under test, each as the variables that choose it. None is registered with the system. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { condaPrefix } from "../../../tools/conda.ts";
import { pocl7 } from "../../../tools/pocl.ts";
import { ROOT } from "../../../tools/shell.ts";

/**
 * A library of a Debian package that is unpacked under build/. Installed, it would add a platform to every OpenCL
 * program on the machine. Its dependencies are in the group `wide` of tools/packages.txt.
 */
export function debianLibrary(name: string, library: string): string {
  const folder = join(ROOT, "build/debian", name);
  if (!existsSync(folder)) {
    const cwd = `${folder}.new`;
    rmSync(cwd, { recursive: true, force: true });
    mkdirSync(cwd, { recursive: true });
    execFileSync("apt-get", ["download", name], { cwd, stdio: "pipe" });
    execFileSync("dpkg-deb", ["--extract", readdirSync(cwd)[0], "."], { cwd });
    renameSync(cwd, folder);
  }
  return join(folder, "usr/lib/x86_64-linux-gnu", library);
}

const vendorsOf = (prefix: string) => ({ OCL_ICD_VENDORS: join(prefix, "etc/OpenCL/vendors") });

export const DRIVERS = {
  "PoCL 3": () => ({ OCL_ICD_VENDORS: "/etc/OpenCL/vendors/pocl.icd" }),
  "PoCL 7": () => vendorsOf(pocl7()),
  "Intel's CPU runtime": () => {
    const prefix = condaPrefix("intel", ["intel-opencl-rt"]);
    // It needs a newer C++ library than Debian 12's.
    return { ...vendorsOf(prefix), LD_LIBRARY_PATH: join(prefix, "lib") };
  },
  Rusticl: () => ({
    OCL_ICD_VENDORS: debianLibrary("mesa-opencl-icd", "libRusticlOpenCL.so.1"),
    RUSTICL_ENABLE: "llvmpipe",
  }),
};
