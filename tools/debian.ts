/** Debian's packages, unpacked under build/ where installing them would disturb the machine. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./shell.ts";

/** Returns the folder with the package's files, after downloading them if they are not there yet. */
export function debianPackage(name: string): string {
  const folder = join(ROOT, "build/debian", name);
  if (existsSync(folder)) return folder;
  const cwd = `${folder}.new`;
  rmSync(cwd, { recursive: true, force: true });
  mkdirSync(cwd, { recursive: true });
  execFileSync("apt-get", ["download", name], { cwd, stdio: "pipe" });
  execFileSync("dpkg-deb", ["--extract", ...readdirSync(cwd), "."], { cwd });
  renameSync(cwd, folder);
  return folder;
}
