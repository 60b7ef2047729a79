/** `./run bench --machines`: PageCL beside plain ssh on a slow link. docs/performance.md has the method. */
import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import type { Page } from "puppeteer-core";
import { launch } from "../../tools/browser/launch.ts";
import { serve } from "../../tools/browser/serve.ts";
import { SLOW_LINK, startCluster } from "../../tools/cluster/cluster.ts";
import { npmProgram, run } from "../../tools/shell.ts";
import type { Options } from "../options.ts";
import { table } from "../report/labels.ts";
import { summarize } from "../results.ts";
import { CatPeer } from "./cat.ts";
import type { MachinesBench } from "./page.ts";

declare const machinesBench: MachinesBench;

const SERVE = ["pagecl", "serve", "--stdio"];
const COMMANDS = {
  ssh: ["ssh", "-T", "distant", ...SERVE],
  slurm: ["ssh", "-T", "distant", "srun", "--quiet", "--unbuffered", "--gres=gpu:1", ...SERVE],
};
const LAUNCHES = 1000;
/** After a pause this long, TCP starts again with a small window. */
const PAUSE_MS = 600;

type Samples = Record<string, number[]>;

/** The engines take turns, so that a change in the machine's load meets them all. */
async function measure(page: Page, peer: CatPeer, bytes: number, rounds: number): Promise<Samples> {
  const samples: Samples = {};
  const add = (name: string, ms: number): void => {
    samples[name] = [...(samples[name] ?? []), ms];
    console.error(`${name}: ${ms.toFixed(1)} ms`);
  };
  const launches = (machine: string | null): Promise<number> =>
    page.evaluate((machine, count) => machinesBench.launch(machine, count), machine, LAUNCHES);
  const machines = Object.keys(COMMANDS);
  for (const machine of [null, ...machines]) {
    await page.evaluate((machine) => machinesBench.open(machine), machine);
    await launches(machine);
  }
  await peer.time("echo");
  for (let round = 0; round < rounds; round++) {
    for (const way of ["write", "read"] as const) add(`cat ${way}`, await peer.time(way));
    for (const machine of machines) {
      const times = await page.evaluate((machine, bytes) => machinesBench.copy(machine, bytes), machine, bytes);
      for (const way of ["write", "read"] as const) add(`${machine} ${way}`, times[way]);
    }
  }
  for (let round = 0; round < 3 * rounds; round++) {
    add("round trip", await peer.time("echo"));
    add("local launches", await launches(null));
    for (const machine of machines) {
      await sleep(PAUSE_MS);
      add(`${machine} launches after a pause`, await launches(machine));
      add(`${machine} launches`, await launches(machine));
    }
  }
  return samples;
}

function markdown(samples: Samples, bytes: number): string {
  const of = (name: string): number => summarize(samples[name] ?? []).median;
  const rate = (name: string): string => `${(bytes / of(name) / 1000).toFixed(1)} MB/s`;
  const each = (cell: (machine: string) => string): string[] => Object.keys(COMMANDS).map(cell);
  const copies = (way: string): string[] => [
    `${way} ${bytes / 2 ** 20} MiB`,
    `${rate(`cat ${way}`)} by plain ssh`,
    ...each((it) => `${rate(`${it} ${way}`)}, ${(of(`cat ${way}`) / of(`${it} ${way}`)).toFixed(2)} ×`),
  ];
  const beyond = (name: string): string => ((of(name) - of("local launches")) / of("round trip")).toFixed(1);
  const launches = (when: string): string[] => [
    `${LAUNCHES} launches and a read${when}`,
    `${of("local launches").toFixed(1)} ms on this computer`,
    ...each(
      (it) => `${of(`${it} launches${when}`).toFixed(1)} ms, ${beyond(`${it} launches${when}`)} round trips more`,
    ),
  ];
  const link = `${SLOW_LINK.bytesPerSecond / 1e6} MB/s, with a round trip of ${of("round trip").toFixed(1)} ms`;
  const rows = [copies("write"), copies("read"), launches(""), launches(" after a pause")];
  const heading = `The link carries ${link}. ${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}.`;
  return `${heading}\n\n${table(["work", "peer", "through ssh", "through ssh and Slurm"], rows)}`;
}

export async function benchmarkMachines({ quick, out, build: mustBuild }: Options): Promise<void> {
  if (mustBuild) {
    run(npmProgram("tsx"), ["extension/build.ts"]);
    run(npmProgram("tsx"), ["tools/build.ts", "pagecl"]);
  }
  const entryPoints = [join(import.meta.dirname, "page.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, loader: { ".cl": "text" } });
  const bytes = (quick ? 1 : 32) * 2 ** 20;
  await using cluster = await startCluster();
  const pages = { "/": '<!doctype html><script src="page.js"></script>', "/page.js": outputFiles[0]?.text ?? "" };
  await using server = await serve({ pages });
  const { origin } = server;
  const machines = Object.entries(COMMANDS).map(([name, command]) => ({ name, command, sites: [{ origin }] }));
  const env = { PATH: cluster.path };
  await using launched = await launch({ browser: "chromium", allow: [origin], settings: { machines }, env });
  const page = await launched.browser.newPage();
  await page.goto(origin);
  using cat = new CatPeer(cluster, "distant", bytes);
  const samples = await measure(page, cat, bytes, quick ? 1 : 5);
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "machines.json"), JSON.stringify(samples, null, 2));
  writeFileSync(join(out, "machines.md"), markdown(samples, bytes));
  console.log(`\n${markdown(samples, bytes)}\n\nThe table and the samples are in ${out}.`);
}
