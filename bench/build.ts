/** Builds the benchmark's page into build/bench/page. */
import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { ROOT } from "../tools/shell.ts";

const source = join(ROOT, "bench/page");
const target = join(ROOT, "build/bench/page");

mkdirSync(target, { recursive: true });
buildSync({ entryPoints: [join(source, "main.ts")], bundle: true, outfile: join(target, "page.js") });
buildSync({ entryPoints: [join(source, "wasm.ts")], bundle: true, outdir: target });
for (const file of readdirSync(source).filter((name) => /\.(html|wgsl)$/.test(name))) {
  copyFileSync(join(source, file), join(target, file));
}
