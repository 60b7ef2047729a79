/** Times a kernel at each local size that divides its global size. */
import type { Kernel } from "pagecl";
import { drawChart } from "../../widgets/chart.ts";
import { element, formatMs } from "../frame/dom.ts";
import type { Verdict } from "../frame/frame.ts";
import { showStatus } from "../frame/status.ts";
import type { Launch, Outcome } from "./launch.ts";
import { panel, tableOf } from "./results/panel.ts";

interface Point {
  label: string;
  /** Left out if the size was refused. */
  ms?: number;
  result: string;
  isWrong?: boolean;
}

/** A CPU driver compiles the kernel again for each. */
const MOST_SIZES = 16;
const TIMED_RUNS = 3;
const ms = (time: number) => (time < 0.1 ? `${time.toPrecision(2)} ms` : formatMs(time));

/** Powers of two where they divide a side, and its other divisors where few do. Groups are no taller than wide. */
export function localSizes(global: number[], largestGroup: number): number[][] {
  const product = (sizes: number[]) => sizes.reduce((a, b) => a * b, 1);
  let shapes: number[][] = [[]];
  for (const side of global) {
    const divisors = Array.from({ length: Math.min(side, largestGroup) }, (_, i) => i + 1).filter(
      (it) => side % it === 0,
    );
    const powers = divisors.filter((it) => (it & (it - 1)) === 0);
    const choices = powers.length >= 5 ? powers : divisors;
    shapes = shapes
      .flatMap((shape) => choices.map((size) => [...shape, size]))
      .filter((it) => product(it) <= largestGroup);
  }
  const wide = shapes.filter(([width = 1, ...rest]) => rest.every((size) => size <= width));
  const sorted = (wide.length >= MOST_SIZES / 2 ? wide : shapes).sort((a, b) => product(a) - product(b));
  if (sorted.length <= MOST_SIZES) return sorted;
  return Array.from(
    { length: MOST_SIZES },
    (_, i) => sorted[Math.round((i * (sorted.length - 1)) / (MOST_SIZES - 1))] ?? [],
  );
}

function haveSameBytes(a: Outcome, b: Outcome): boolean {
  // IndexedDB's comparison is the browser's only one for whole arrays of bytes.
  return a.outputs.every(({ bytes }, i) => indexedDB.cmp(bytes, b.outputs[i]?.bytes) === 0);
}

function showPoints(chart: HTMLElement, list: HTMLElement, points: Point[]): void {
  const rows = points.map((point) => [point.label, point.ms === undefined ? "" : ms(point.ms), point.result]);
  list.replaceChildren(tableOf(["Local size", "Kernel", "Result"], rows));
  drawChart(chart, {
    x: { label: "local size" },
    y: { label: "kernel time, ms" },
    xs: points.map(({ label }) => label),
    series: [{ label: "kernel time", values: points.map((point) => point.ms ?? null) }],
  });
}

export async function sweep(parent: HTMLElement, kernel: Kernel, global: number[], launch: Launch): Promise<Verdict> {
  const [chart, list] = [element("div", { className: "chart" }), element("div", { id: "sweep-results" })];
  parent.append(panel("Kernel time by local size", chart, list));
  const points: Point[] = [];
  let first: Outcome | undefined;

  async function measure(label: string, local?: number[]): Promise<Point> {
    // A driver may finish compiling at the first launch, so that one is not timed.
    const outcome = await launch(local);
    first ??= outcome;
    const times = [];
    for (let run = 0; run < TIMED_RUNS; run++) times.push((await launch(local)).kernel);
    const { mismatch, compared } = outcome.comparison;
    const unchecked = haveSameBytes(outcome, first) ? "the same as the first" : "differs from the first";
    return {
      label,
      ms: Math.min(...times),
      result: mismatch ?? (compared > 0 ? "as expected" : unchecked),
      isWrong: Boolean(mismatch),
    };
  }

  for (const local of [undefined, ...localSizes(global, kernel.maxWorkGroupSize)]) {
    const label = local?.join("×") ?? "auto";
    showStatus("running", `Timing the local size ${label}…`);
    try {
      points.push(await measure(label, local));
    } catch (error) {
      if (!(error instanceof cl.CLError) || !/^CL_(INVALID_WORK_|OUT_OF_RESOURCES)/.test(error.name)) throw error;
      points.push({ label, result: `refused: ${error.name}` });
    }
    showPoints(chart, list, points);
  }

  const timed = points.filter((point) => point.ms !== undefined);
  const wrong = timed.filter(({ isWrong }) => isWrong).length;
  const differing = timed.filter(({ result }) => result.startsWith("differs")).length;
  const [best] = timed.filter(({ isWrong }) => !isWrong).sort((a, b) => Number(a.ms) - Number(b.ms));
  const sentences = [
    wrong > 0 && `${wrong} of ${timed.length} local sizes gave unexpected values.`,
    best
      ? `The fastest of ${timed.length - wrong} is ${best.label}, at ${ms(Number(best.ms))}.`
      : "No local size worked.",
    differing > 0 && `The results of ${differing} differ from the first's, and no expected values say which are right.`,
  ];
  return { ok: wrong === 0 && best !== undefined, message: sentences.filter(Boolean).join(" ") };
}
