/** `./run install [--browser NAME] [--profile DIR]` installs a copy of PageCL that does not need the checkout. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { npmProgram, ROOT, run } from "../tools/shell.ts";
import { zipExtension } from "./extensions.ts";

run(npmProgram("tsx"), ["extension/build.ts"]);
run(npmProgram("tsx"), ["tools/build.ts", "pagecl"]);
zipExtension("firefox", join(ROOT, "build/extension/pagecl.xpi"));

const { status } = spawnSync(join(ROOT, "build/bin/pagecl"), ["install", "--copy", ...process.argv.slice(2)], {
  // A relative --profile means what it did where the user typed it.
  cwd: process.env.PAGECL_CALLER_FOLDER,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
