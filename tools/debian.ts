/** Debian's packages, unpacked under build/ where installing them would disturb the machine. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./shell.ts";

/** Returns the folder `name` with the files of `packages`, after downloading them if they are not there yet. */
export function debianPackage(name: string, packages = [name]): string {
  const folder = join(ROOT, "build/debian", name);
  if (existsSync(folder)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  const cwd = mkdtempSync(`${folder}-`);
  execFileSync("apt-get", ["download", ...packages], { cwd, stdio: "pipe" });
  for (const file of readdirSync(cwd)) execFileSync("dpkg-deb", ["--extract", file, "."], { cwd });
  // Another test file may have done the same meanwhile.
  if (existsSync(folder)) rmSync(cwd, { recursive: true });
  else renameSync(cwd, folder);
  return folder;
}
