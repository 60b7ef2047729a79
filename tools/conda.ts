/** Programs from conda-forge, for the suites that need what Debian does not have. */
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasProgram, ROOT, run } from "./shell.ts";

/** Returns the folder `build/conda/NAME`, after installing `packages` (such as "pocl=7") there if they are not yet. */
export function condaPrefix(name: string, packages: string[]): string {
  const prefix = join(ROOT, "build/conda", name);
  // Written last, so that an interrupted installation is made again.
  const receipt = join(prefix, "pagecl-packages.txt");
  const wanted = packages.join(" ");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === wanted) return prefix;
  if (!hasProgram("micromamba")) {
    throw new Error(
      `This suite installs "${wanted}" from conda-forge with micromamba, which is not on your PATH. ` +
        "Install micromamba (https://mamba.readthedocs.io), then run it again.",
    );
  }
  rmSync(prefix, { recursive: true, force: true });
  const channel = ["--override-channels", "--channel", "conda-forge"];
  run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages]);
  writeFileSync(receipt, wanted);
  return prefix;
}
