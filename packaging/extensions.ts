import { cpSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { npmProgram } from "../tools/shell.ts";
import { BUILD, output } from "./common.ts";

type Family = "chromium" | "firefox";

export function zipExtension(family: Family, file: string): string {
  output(npmProgram("web-ext"), [
    ...["build", "--no-config-discovery", "--overwrite-dest", "--source-dir", join(BUILD, "extension", family)],
    ...["--artifacts-dir", dirname(file), "--filename", basename(file)],
  ]);
  return file;
}

/** Fills the folder in which `pagecl install` expects the extensions. */
export function stageExtensions(folder: string, xpi: string): void {
  for (const family of ["chromium", "firefox"]) {
    cpSync(join(BUILD, "extension", family), join(folder, family), { recursive: true });
  }
  cpSync(xpi, join(folder, "pagecl.xpi"));
}
