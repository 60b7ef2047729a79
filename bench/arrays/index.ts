/** `./run bench --arrays`: `pagecl/array` beside PyOpenCL, CLBlast and jax-js. docs/performance.md has the method. */
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { launch } from "../../tools/browser/launch.ts";
import { serve } from "../../tools/browser/serve.ts";
import { npmProgram, ROOT, run } from "../../tools/shell.ts";
import { LinePeer } from "../line-peer.ts";
import type { Options } from "../options.ts";
import { HARDWARE_WEBGPU } from "../rig.ts";
import type { ArraysBench } from "./page.ts";
import { markdown, median, type Results, type Row } from "./report.ts";
import { type Engine, isProduct, JOBS, type Kind, SAMPLING, type Samples, sizesOf, type Work } from "./work.ts";

declare const arraysBench: ArraysBench;

const SITE = join(ROOT, "build/bench/arrays-page");
/** Debian's PyOpenCL is installed for Debian's Python, which need not be the first on the PATH. */
const PYTHON = process.env.PAGECL_PYTHON ?? "/usr/bin/python3";
/** Operations are queued in batches of this many, but one by one where the last size foretells a slow one. */
const BATCH = 8;
const SLOW_MS = 50;
/** A peer is not run where its time at the last size, scaled by the work, is above this. It could hold a GPU for minutes. */
const TOO_SLOW_MS = 3000;

async function buildPage(): Promise<void> {
  const entryPoints = [join(ROOT, "bench/arrays/page.ts")];
  await build({
    entryPoints,
    outdir: SITE,
    bundle: true,
    format: "esm",
    target: "es2023",
    loader: { ".cl": "text" },
    logLevel: "warning",
  });
}

function foretold(rows: Row[], kind: Kind, size: number, engine: Engine): number {
  const last = rows.findLast((row) => row.kind === kind);
  // Small sizes are all overhead, which does not grow with the work.
  const time = median(last?.engines[engine]);
  return last && time > 1 ? time * (size / last.size) ** (isProduct(kind) ? 3 : 1) : 0;
}

/** Resolves to whether `pagecl/array` got every result right. */
export async function benchmarkArrays(options: Options): Promise<boolean> {
  const kinds = (Object.keys(JOBS) as Kind[]).filter((kind) => options.only.some((start) => kind.startsWith(start)));
  if (kinds.length === 0)
    throw new Error(`No job starts with "${options.only}". There are: ${Object.keys(JOBS).join(", ")}.`);
  if (options.build) {
    run(npmProgram("tsx"), ["extension/build.ts"]);
    run(npmProgram("tsx"), ["tools/build.ts", "pagecl"]);
    await buildPage();
  }
  await using server = await serve({
    root: SITE,
    pages: { "/": '<!doctype html><script type="module" src="page.js"></script>' },
  });
  const args = ["--enable-unsafe-webgpu", ...(options.quick ? [] : HARDWARE_WEBGPU)];
  await using launched = await launch({ browser: "chromium", allow: [server.origin], args });
  const page = await launched.browser.newPage();
  await page.goto(server.origin);
  const { device, webGpu } = await page.evaluate(
    (name, quick) => arraysBench.open(name, quick),
    options.device,
    options.quick,
  );
  const machine = [`${device.name}, driver ${device.driver}`, `${cpus()[0]?.model}, ${availableParallelism()} cores`];
  const hardware = [...machine, await launched.browser.version(), ...(webGpu ? [`WebGPU on ${webGpu}`] : [])].join(
    "; ",
  );
  const results: Results = { hardware, rows: [] };
  const pythonArgs = ["-W", "ignore", join(import.meta.dirname, "peer.py"), device.name];
  await using python = new LinePeer("Python", PYTHON, pythonArgs, "inherit");
  const measure = (engine: Engine, work: Work): Promise<Samples> =>
    engine === "pagecl" || engine === "jax"
      ? page.evaluate((engine, work) => arraysBench.measure(engine, work), engine, work)
      : python.ask<{ samples: Samples }>({ ...work, ...SAMPLING }).then(({ samples }) => samples);

  mkdirSync(options.out, { recursive: true });
  for (const kind of kinds.filter((kind) => device.fp64 || kind !== "product64")) {
    for (const size of sizesOf(kind, device.type === "gpu", options.quick)) {
      const row: Row = { kind, size, engines: {} };
      for (const engine of JOBS[kind].engines.filter((engine) => webGpu || engine !== "jax")) {
        const expected = foretold(results.rows, kind, size, engine);
        const work = { kind, size, batch: expected > SLOW_MS || options.quick ? 1 : BATCH };
        const isSkipped = engine !== "pagecl" && expected > TOO_SLOW_MS;
        const found = isSkipped
          ? "too slow to run"
          : await measure(engine, work).catch((error: Error) => `failed: ${error.message}`);
        row.engines[engine] = found;
        console.error(
          `${kind} ${size} ${engine}: ${typeof found === "string" ? found : `${median(found).toPrecision(3)} ms`}`,
        );
      }
      results.rows.push(row);
      writeFileSync(join(options.out, "arrays.json"), JSON.stringify(results, null, 2));
      writeFileSync(join(options.out, "arrays.md"), markdown(results));
    }
  }
  console.log(`\n${markdown(results)}\nThe tables and the samples are in ${options.out}.`);
  return results.rows.every(({ engines }) => Array.isArray(engines.pagecl));
}
