/** Programs from conda-forge, for what Debian does not have. */
import { spawnSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { hasProgram, ROOT, run } from "./shell.ts";

/** Returns the folder `conda/NAME` of `root`, after installing `packages` (such as "pocl=7") there if they are not yet. */
export function condaPrefix(name: string, packages: string[], root = join(ROOT, "build")): string {
  const prefix = join(root, "conda", name);
  mkdirSync(dirname(prefix), { recursive: true });
  // Test files run side by side. The lock belongs to the open file, so it outlasts the `flock` that takes it.
  const lock = openSync(`${prefix}.lock`, "w");
  try {
    spawnSync("flock", ["0"], { stdio: [lock] });
    return install(prefix, packages);
  } finally {
    closeSync(lock);
  }
}

function install(prefix: string, packages: string[]): string {
  // This is written last, so an interrupted installation is made again, and the host does not use it meanwhile.
  const receipt = join(prefix, "pagecl-packages.txt");
  const wanted = packages.join(" ");
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === wanted) return prefix;
  if (!hasProgram("micromamba")) {
    throw new Error(
      `"${wanted}" comes from conda-forge through micromamba, which is not on your PATH. ` +
        "Install micromamba (https://mamba.readthedocs.io), then run this command again.",
    );
  }
  console.error(`Installing ${wanted} from conda-forge into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  const options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix", prefix];
  // conda writes the folder's path into the files, and the path names the user. A site's native code can read a driver's
  // files, and PoCL finds its own folder without being told. Only the .icd file, which that code never sees, needs it.
  const isPocl = prefix.endsWith("pocl7");
  run("micromamba", ["create", ...options, ...(isPocl ? ["--relocate-prefix", "/opt/pagecl"] : []), ...packages]);
  if (isPocl)
    writeFileSync(join(prefix, "etc/OpenCL/vendors/pocl.icd"), realpathSync(join(prefix, "lib/libpocl.so.2")));
  writeFileSync(receipt, wanted);
  return prefix;
}
