/** `./run package` builds PageCL and writes its packages to build/dist/. */
import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { npmProgram, ROOT, run } from "../tools/shell.ts";
import { writePackages } from "./index.ts";

const DIST = join(ROOT, "build/dist");

run(npmProgram("tsx"), ["tools/build.ts"]);
rmSync(DIST, { recursive: true, force: true });
for (const file of Object.values(writePackages(DIST))) console.log(`Wrote ${relative(ROOT, file)}`);
