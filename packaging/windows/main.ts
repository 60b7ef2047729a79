/** `./run package --windows` writes build/windows/pagecl.exe, and the setup program to build/dist/. */
import { join, relative } from "node:path";
import { npmProgram, ROOT, run } from "../../tools/shell.ts";
import { buildForWindows, writeSetup } from "./setup.ts";

run(npmProgram("tsx"), ["extension/build.ts"]);
buildForWindows("release");
console.log(`Wrote ${relative(ROOT, writeSetup(join(ROOT, "build/dist")))}`);
