/** The host for the tarball, built against glibc 2.28 so that it also starts on a cluster with RHEL or Rocky 8. */
import { cpSync } from "node:fs";
import { join } from "node:path";
import { compile, configurePreset } from "../tools/cmake.ts";
import { condaPrefix } from "../tools/conda.ts";
import { ROOT } from "../tools/shell.ts";

const TREE = join(ROOT, "build/portable");

/** conda-forge's compiler and libraries, with the C library of RHEL 8. */
export function portableToolchain(): string {
  return condaPrefix("portable", ["gxx_linux-64=13", "sysroot_linux-64=2.28", "libseccomp", "ocl-icd"]);
}

/** Returns the program's path. For tests it is not optimised. */
export function buildPortableHost(purpose: "release" | "tests"): string {
  const unoptimised = purpose === "tests" ? ["CMAKE_BUILD_TYPE=None"] : [];
  configurePreset("portable", [`PAGECL_TOOLCHAIN=${portableToolchain()}`, ...unoptimised]);
  compile(TREE, ["pagecl"]);
  // The host looks for its libraries in ../lib, and the tarball takes those that it finds.
  for (const name of ["libOpenCL.so.1", "libseccomp.so.2"]) {
    cpSync(join(portableToolchain(), "lib", name), join(TREE, "lib", name), { dereference: true });
  }
  return join(TREE, "bin/pagecl");
}
