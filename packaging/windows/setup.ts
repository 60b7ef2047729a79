/** Builds the host for Windows, and packs it with the extensions into a setup program. */
import { cpSync, mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { compile, configurePreset } from "../../tools/cmake.ts";
import { ROOT } from "../../tools/shell.ts";
import { inScratchFolder, output, VERSION } from "../common.ts";
import { stageExtensions, zipExtension } from "../extensions.ts";

export const WINDOWS_TREE = join(ROOT, "build/windows");

/** The Debian packages whose code is linked into pagecl.exe. */
const LINKED = [
  "gcc-mingw-w64-base",
  "libcli11-dev",
  "libfmt-dev",
  "libspdlog-dev",
  "mingw-w64-common",
  "nlohmann-json3-dev",
];

/** For tests it is not optimised, and the test programs are built too. */
export function buildForWindows(purpose: "release" | "tests"): void {
  const variables = purpose === "tests" ? ["CMAKE_BUILD_TYPE=None", "PAGECL_TESTS=ON"] : ["PAGECL_TESTS=OFF"];
  configurePreset("windows", variables);
  compile(WINDOWS_TREE);
}

/** Returns the path of the file that it wrote into `dist`. */
export function writeSetup(dist: string, version = VERSION): string {
  return inScratchFolder((scratch) => {
    const stage = join(scratch, "stage");
    cpSync(join(WINDOWS_TREE, "pagecl.exe"), join(stage, "bin/pagecl.exe"));
    stageExtensions(join(stage, "extension"), zipExtension("firefox", join(scratch, "pagecl.xpi")));
    cpSync(join(ROOT, "LICENSE"), join(stage, "LICENSE.txt"));
    for (const name of LINKED) {
      cpSync(realpathSync(`/usr/share/doc/${name}/copyright`), join(stage, "licenses", `${name}.txt`));
    }
    mkdirSync(dist, { recursive: true });
    const file = join(dist, `pagecl-${version}-setup.exe`);
    const script = join(import.meta.dirname, "setup.nsi");
    output("makensis", ["-V2", "-WX", `-DVERSION=${version}`, `-DSTAGE=${stage}`, `-DOUTPUT=${file}`, script]);
    return file;
  });
}
