/** Builds the benchmark's page into build/bench/page, and the array library for Node. */
import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { buildArrayParts } from "../sdk/array/parts/build.ts";
import { ROOT } from "../tools/shell.ts";

const source = join(ROOT, "bench/page");
const target = join(ROOT, "build/bench/page");

await buildArrayParts();
mkdirSync(target, { recursive: true });
buildSync({ entryPoints: [join(source, "main.ts")], bundle: true, outfile: join(target, "page.js") });
buildSync({ entryPoints: [join(source, "wasm.ts")], bundle: true, outdir: target });
buildSync({
  entryPoints: ["pagecl/array"],
  absWorkingDir: ROOT,
  bundle: true,
  format: "esm",
  target: "node20",
  loader: { ".cl": "text" },
  outfile: join(target, "../array.mjs"),
});
for (const file of readdirSync(source).filter((name) => /\.(html|wgsl)$/.test(name))) {
  copyFileSync(join(source, file), join(target, file));
}
