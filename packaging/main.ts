/** `./run package` builds PageCL and writes its packages to build/dist/. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { npmProgram, ROOT, run } from "../tools/shell.ts";
import { writePackages } from "./index.ts";
import { writeSiteDeb } from "./site/deb.ts";

const DIST = join(ROOT, "build/dist");

run(npmProgram("tsx"), ["tools/build.ts", "--with", "SITE"]);
rmSync(DIST, { recursive: true, force: true });
const scratch = mkdtempSync(join(tmpdir(), "pagecl-package-"));
try {
  const files = [...Object.values(writePackages(DIST)), writeSiteDeb(DIST, scratch)];
  for (const file of files) console.log(`Wrote ${relative(ROOT, file)}`);
} finally {
  rmSync(scratch, { recursive: true });
}
