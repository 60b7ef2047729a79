/** PoCL 7, for a machine whose own PoCL lacks `cbs`, the one work-group method that compiles barriers correctly. */
import { copyFileSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { condaPrefix } from "./conda.ts";
import { ROOT } from "./shell.ts";

const SYSTEM_VENDORS = "/etc/OpenCL/vendors";
const FETCHED_ICD = join(ROOT, "build/conda/pocl7/etc/OpenCL/vendors/pocl.icd");
/** `cbs` came with PoCL 4, whose library is libpocl.so.2.11. */
const FIRST_RELEASE_WITH_CBS = 11;

function systemIcds(): string[] {
  const names = existsSync(SYSTEM_VENDORS) ? readdirSync(SYSTEM_VENDORS) : [];
  return names.filter((name) => name.endsWith(".icd")).map((name) => join(SYSTEM_VENDORS, name));
}

/** The N of the libpocl.so.2.N that an .icd file names, or 0 for any other driver. */
function poclRelease(icd: string): number {
  return Number(/libpocl\.so\.2\.(\d+)/.exec(readFileSync(icd, "utf8"))?.[1] ?? 0);
}

function systemHasCbs(): boolean {
  return systemIcds().some((icd) => poclRelease(icd) >= FIRST_RELEASE_WITH_CBS);
}

/** Whether the host in build/ finds a PoCL with `cbs`. */
export function hasCbs(): boolean {
  return existsSync(FETCHED_ICD) || systemHasCbs();
}

/** Returns PoCL 7's folder. The host looks for it beside its own folder, and in the user's data folder. */
export function pocl7(root?: string): string {
  return condaPrefix("pocl7", ["pocl-cpu=7"], root);
}

/** Installs PoCL 7 if the system needs it. A failure is only reported, since all but barriers works without it. */
export function fetchPocl(root?: string): void {
  try {
    if (!systemHasCbs()) pocl7(root);
  } catch (error) {
    console.error(
      "This system lacks PoCL 4 or later, and an older PoCL miscompiles barriers, so PageCL refuses them on it. " +
        `PoCL 7 could not be installed: ${(error as Error).message}`,
    );
  }
}

let vendors: string | undefined;

/** A folder that registers the system's drivers, with PoCL 7 in place of its PoCL. It lasts as long as this process. */
function makeVendorsFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "pagecl-vendors-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const icds = [...systemIcds().filter((icd) => poclRelease(icd) === 0), FETCHED_ICD];
  for (const [place, icd] of icds.entries()) copyFileSync(icd, join(folder, `${place}.icd`));
  return folder;
}

/** The variables that give a native program the drivers and the method that the host in build/ chooses for itself. */
export function nativeDrivers(): NodeJS.ProcessEnv {
  if (!hasCbs()) return {};
  const method = {
    POCL_WORK_GROUP_METHOD: process.env.POCL_WORK_GROUP_METHOD || "cbs",
    POCL_FORCE_PARALLEL_OUTER_LOOP: process.env.POCL_FORCE_PARALLEL_OUTER_LOOP || "0",
  };
  if (process.env.OCL_ICD_VENDORS || !existsSync(FETCHED_ICD)) return method;
  vendors ??= makeVendorsFolder();
  return { ...method, OCL_ICD_VENDORS: vendors };
}
