/** `./run package` builds PageCL and writes its packages to build/dist/. */
import { mkdtempSync, rmSync } from "node:fs";
import { machine, tmpdir } from "node:os";
import { join, relative } from "node:path";
import { hasProgram, npmProgram, ROOT, run } from "../tools/shell.ts";
import { writePackages } from "./index.ts";
import { buildPortableHost } from "./portable.ts";
import { writeSiteDeb } from "./site/deb.ts";

const DIST = join(ROOT, "build/dist");

run(npmProgram("tsx"), ["tools/build.ts", "--with", "SITE"]);
const portableHost = hasProgram("micromamba") && machine() === "x86_64" ? buildPortableHost("release") : undefined;
if (!portableHost)
  console.log("The tarball will need this system's glibc. On x86-64, micromamba gets it down to 2.28.");
rmSync(DIST, { recursive: true, force: true });
const scratch = mkdtempSync(join(tmpdir(), "pagecl-package-"));
try {
  const files = [...Object.values(writePackages(DIST, portableHost)), writeSiteDeb(DIST, scratch)];
  for (const file of files) console.log(`Wrote ${relative(ROOT, file)}`);
} finally {
  rmSync(scratch, { recursive: true });
}
