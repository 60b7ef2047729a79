/** The drivers under test, each as the variables that choose it. None is registered with the system. */
import { join } from "node:path";
import { condaPrefix } from "../../../tools/conda.ts";
import { debianPackage } from "../../../tools/debian.ts";
import { pocl7 } from "../../../tools/pocl.ts";

/**
 * A library of a Debian package that is unpacked under build/. Installed, it would add a platform to every OpenCL
 * program on the machine. Its dependencies are in the group `wide` of tools/packages.txt.
 */
export function debianLibrary(name: string, library: string): string {
  return join(debianPackage(name), "usr/lib/x86_64-linux-gnu", library);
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
