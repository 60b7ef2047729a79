/** `./run bench --built-in`: the built-in CPU device beside the extension's. docs/performance.md has the method. */
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser } from "puppeteer-core";
import { type BrowserName, launch } from "../../tools/browser/launch.ts";
import { ISOLATED, type Resource, serve } from "../../tools/browser/serve.ts";
import { npmProgram, run } from "../../tools/shell.ts";
import type { Options } from "../options.ts";
import { summarize } from "../results.ts";
import type { Pair } from "./compare.ts";
import type { BuiltInBench } from "./page.ts";
import { geometricMean, judged, NPM, pagesOf, publish, sum, tables } from "./shared.ts";

declare const builtInBench: BuiltInBench;

/** What a page fetches if its kernels are shipped, besides those. */
const RUNTIME = ["index.js", "built-in/index.js", "built-in/thread.js", "built-in/session.wasm"];

/** Each call gets a new page, which is closed afterwards. */
async function inPage<Result>(
  browser: Browser,
  origin: string,
  work: (value: number) => Promise<Result>,
  value = 0,
): Promise<Result> {
  const page = await browser.newPage();
  await page.goto(origin);
  return (page.evaluate(work, value) as Promise<Result>).finally(() => page.close());
}

async function measure(
  name: BrowserName,
  pages: Record<string, Resource>,
  origin: string,
  quick: boolean,
): Promise<string> {
  const rounds = quick ? 1 : 5;
  const launched = await launch({ browser: name, allow: [origin] });
  const { browser } = launched;
  try {
    const shipped = Uint8Array.from(await inPage(browser, origin, () => builtInBench.record()));
    pages["/kernels.bin"] = shipped;
    const { peer, times } = await inPage(browser, origin, (rounds) => builtInBench.kernels(rounds), rounds);
    const power = await inPage(
      browser,
      origin,
      (rounds) => builtInBench.power(rounds, rounds > 1 ? 500 : 100),
      Math.min(rounds, 3),
    );
    const builds = await inPage(browser, origin, (rounds) => builtInBench.builds(rounds), rounds);
    const starts: number[][] = [[], []];
    for (let round = 0; round <= rounds; round++) {
      for (const side of [0, 1])
        starts[side]?.push(await inPage(browser, origin, (side) => builtInBench.firstResult(side === 0), side));
    }
    const [builtIn = 0, extension = 0] = starts.map((samples) => summarize(samples.slice(1)).median);

    const ratios = Object.values(times).map(({ builtIn, peer }) => builtIn / peer);
    const runtimeBytes = sum(RUNTIME.map((file) => gzipSync(readFileSync(join(NPM, file))).length)) + shipped.length;
    const compilerFiles = readdirSync(join(NPM, "built-in")).filter((file) => file.endsWith(".bin"));
    const compilerBytes = compilerFiles.map((file) => readFileSync(join(NPM, "built-in", file)).length);
    const pairs: Record<string, Pair> = {
      ...times,
      "A^10, against JavaScript": power,
      "a second build, and its first launch": builds,
      "a page's first result": { builtIn, peer: extension },
    };
    return [
      `${await browser.version()}, beside ${peer}. ${cpus()[0]?.model}, ${availableParallelism()} cores.\n`,
      ...tables(pairs),
      judged("kernels: time against the peer, geometric mean", geometricMean(ratios), "≤", 1.25, "×"),
      judged("the worst of them", Math.max(...ratios), "≤", 3, "×"),
      judged("A^10, tuned: speed against JavaScript", power.peer / power.builtIn, "≥", 50, "×"),
      judged("a second build: time against the peer", builds.builtIn / builds.peer, "≤", 0.5, "×"),
      judged("with shipped kernels: bytes fetched, by gzip", runtimeBytes / 1e3, "≤", 600, "KB"),
      judged("with shipped kernels: time to a first result against the extension", builtIn / extension, "≤", 1, "×"),
      judged("the compiler: bytes fetched", sum(compilerBytes) / 1e6, "≤", 26, "MB"),
      judged("the compiler: largest file", Math.max(...compilerBytes) / 1e6, "≤", 25, "MB"),
    ].join("\n");
  } finally {
    await launched.close();
  }
}

export async function benchmarkBuiltIn({ quick, out, setups, build: mustBuild }: Options): Promise<void> {
  if (mustBuild) run(npmProgram("tsx"), ["tools/build.ts", "--built-in"]);
  const pages = await pagesOf("page.ts");
  const server = await serve({ root: NPM, pages, headers: ISOLATED });
  const reports: string[] = [];
  try {
    for (const browser of new Set(setups.map(({ browser }) => browser)))
      reports.push(await measure(browser, pages, server.origin, quick));
  } finally {
    await server.close();
  }
  publish(out, "built-in.md", reports.join("\n\n"));
}
