/** summary.md: the tables of one device in docs/performance.md, ready to paste. They leave out what was not measured. */
import { BROWSERS } from "../../tools/browser/launch.ts";
import type { Engine } from "../jobs.ts";
import type { Results } from "../results.ts";
import type { Figure } from "../work.ts";
import { BROWSER_NAMES, digits, hardwareLine, table } from "./labels.ts";
import { type Lookup, lookup } from "./targets.ts";

type Value = (median: Lookup) => number;

const time =
  (job: string, engine: Engine = "pagecl", figure?: Figure): Value =>
  (median) =>
    median(job, engine, figure);
const ratio =
  (above: Value, below: Value): Value =>
  (median) =>
    above(median) / below(median);
const speed = (job: string, peer: Engine, ours?: Engine): Value => ratio(time(job, peer), time(job, ours));
const addedToLoad =
  (engine: Engine): Value =>
  (median) =>
    median("load", engine) - median("load", "without");
const WAYS: Figure[] = ["write", "read"];

const TIMES: { title: string; jobs: string[]; figures?: Figure[]; ours?: Engine }[] = [
  { title: "a launch and a 4-byte read", jobs: ["round-trip"] },
  { title: "the same, blocking in a Worker", jobs: ["round-trip"], ours: "worker" },
  { title: "write, read 64 MiB", jobs: ["copy-64"], figures: WAYS },
  { title: "the same with `hostArray`, isolated page", jobs: ["copy-shared"], figures: WAYS },
  { title: "A^10 at 500, tuned, with copies", jobs: ["power-tuned"] },
  { title: "n-body in doubles, with copies", jobs: ["n-body"] },
  { title: "drawing 1080p, 4K", jobs: ["draw-1080", "draw-2160"] },
];

const COMPARISONS: Record<string, Value[]> = {
  "read into a new array: time against a reused one": [
    ratio(time("copy-fresh", "pagecl", "freshRead"), time("copy-fresh", "pagecl", "read")),
  ],
  "small launches, everyday and C-named: speed against native": [
    speed("launches-100k", "native"),
    speed("launches-blocking", "native", "blocking"),
  ],
  "small and large tuned product: speed against CLBlast": [
    speed("product-small", "clblast"),
    speed("product-large", "clblast"),
  ],
  "first result: time against native": [ratio(time("first-result"), time("first-result", "native"))],
  "ms added to a page's load": [addedToLoad("pagecl")],
  "the same where PageCL is not turned on": [addedToLoad("selective")],
};

const cell = (values: number[]): string => values.filter(Number.isFinite).map(digits).join(", ");
const measured = (rows: string[][]): string[][] => rows.filter(([, ...cells]) => cells.some(Boolean));

export function summary(results: Results): string {
  const names = BROWSERS.map((browser) => BROWSER_NAMES[browser]);
  const medians = BROWSERS.map((browser) => lookup(results.measurements, { browser, lane: "shared" }));
  const peers = lookup(results.measurements, { browser: "chromium", lane: "shared" });
  const times = TIMES.map(({ title, jobs, figures = ["time" as const], ours = "pagecl" }) => {
    const column = (median: Lookup, engine: Engine): string =>
      cell(jobs.flatMap((job) => figures.map((figure) => median(job, engine, figure))));
    return [title, ...medians.map((median) => column(median, ours)), column(peers, "native"), column(peers, "webgpu")];
  });
  const comparisons = Object.entries(COMPARISONS).map(([title, values]) => [
    title,
    ...medians.map((median) => cell(values.map((value) => value(median)))),
  ]);
  return `${[
    `${hardwareLine(results)}.`,
    table(["median time, ms", ...names, "native", "WebGPU"], measured(times)),
    table(["comparison", ...names], measured(comparisons)),
  ].join("\n\n")}\n`;
}
