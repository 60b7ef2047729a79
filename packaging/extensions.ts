import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { BUILD, output } from "./common.ts";

type Family = "chromium" | "firefox";

export function zipExtension(family: Family, file: string): string {
  const folder = join(BUILD, "extension", family);
  output("cmake", ["-E", "tar", "cf", file, "--format=zip", ...readdirSync(folder)], folder);
  return file;
}

/** Fills the folder in which `pagecl install` expects the extensions. */
export function stageExtensions(folder: string, xpi: string): void {
  for (const family of ["chromium", "firefox"]) {
    cpSync(join(BUILD, "extension", family), join(folder, family), { recursive: true });
  }
  cpSync(xpi, join(folder, "pagecl.xpi"));
}
