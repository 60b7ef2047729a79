/** The built-in compiler in Node.js. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { CACHE, makeCompiler } from "../../../driver/compiler/build.ts";
import { type BuildRequest, type Executable, MANIFEST } from "../../../driver/compiler/contract.ts";
import { loadCompiler } from "../../../driver/compiler/index.ts";

export { bytesOf, load } from "./compiler-device.ts";

export const manifest = await makeCompiler();
export const compiler = await loadCompiler(async (file) =>
  file === MANIFEST ? Buffer.from(JSON.stringify(manifest)) : readFile(join(CACHE, file)),
);

export function buildResult(source: string, flags = "", more: Partial<BuildRequest> = {}) {
  return compiler.build({ target: "cpu", units: [{ source, flags, headers: [] }], stage: "executable", ...more });
}

export async function build(...args: Parameters<typeof buildResult>): Promise<Executable> {
  const { executable, log } = await buildResult(...args);
  if (!executable) throw new Error(log);
  return executable;
}
