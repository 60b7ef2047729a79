/** The tables of the benchmark of arrays. */
import { digits, groupBy, table } from "../report/labels.ts";
import { type Engine, isProduct, JOBS, type Kind, type Samples } from "./work.ts";

export interface Row {
  kind: Kind;
  size: number;
  /** Samples, or why there are none. */
  engines: Partial<Record<Engine, Samples | string>>;
}

export interface Results {
  hardware: string;
  rows: Row[];
}

const NAMES: Record<Engine, string> = {
  pagecl: "pagecl/array",
  pyopencl: "PyOpenCL",
  clblast: "CLBlast",
  jax: "jax-js",
};
/** How many arrays of the job's size it reads and writes. */
const TRAFFIC = { copy: 2, chain: 4, sum: 1 };

const sizeName = ({ kind, size }: Row): string => `${size.toLocaleString("en")}${isProduct(kind) ? "²" : ""}`;

export function median(samples: Samples | string | undefined): number {
  return Array.isArray(samples) ? (samples.toSorted((a, b) => a - b)[samples.length >> 1] as number) : Number.NaN;
}

const speedUp = (row: Row | undefined, peer: Engine): number =>
  median(row?.engines[peer]) / median(row?.engines.pagecl);

function targets(rows: Row[]): [string, number, number][] {
  const largest = (kind: Kind): Row | undefined => rows.findLast((row) => row.kind === kind);
  const bandwidth = (kind: keyof typeof TRAFFIC): number => TRAFFIC[kind] / median(largest(kind)?.engines.pagecl);
  const against = (kind: Kind, peer: Engine, least = 1): [string, number, number] => [
    `${JOBS[kind].title}: speed against ${NAMES[peer]}`,
    least,
    speedUp(largest(kind), peer),
  ];
  const againstJax = rows.map((row) => speedUp(row, "jax")).filter(Number.isFinite);
  return [
    ...(["chain", "sum"] as const).map((kind): [string, number, number] => [
      `${JOBS[kind].title}: bandwidth against the device's copy`,
      0.85,
      bandwidth(kind) / bandwidth("copy"),
    ]),
    against("chain", "pyopencl", 3),
    ...(["scan", "sort", "uniform", "normal"] as const).map((kind) => against(kind, "pyopencl")),
    ...(["product32", "product64"] as const).map((kind) => against(kind, "clblast")),
    ["speed against jax-js: the least at any size", 1, Math.min(...againstJax)],
    [
      "speed against jax-js: the geometric mean",
      1.5,
      Math.exp(againstJax.reduce((sum, ratio) => sum + Math.log(ratio), 0) / againstJax.length),
    ],
  ];
}

export function markdown({ hardware, rows }: Results): string {
  const cell = (found: Samples | string = ""): string =>
    typeof found === "string" ? found.replace(/:.*/s, "") : digits(median(found));
  const verdicts = targets(rows)
    .filter(([, , found]) => Number.isFinite(found))
    .map(([measure, least, found]) => [
      measure,
      `≥ ${least} ×`,
      found >= least ? digits(found) : `**${digits(found)} missed**`,
    ]);
  // The table of times has the form that docs/performance.md shows.
  const times = groupBy(rows, ({ kind }) => kind).map((sizes) => {
    const { title, engines } = JOBS[sizes[0].kind];
    const native = engines.includes("clblast") ? "clblast" : "pyopencl";
    const column = (engine: Engine): string =>
      sizes
        .map((row) => cell(row.engines[engine]))
        .filter(Boolean)
        .join(", ");
    return [title, column("pagecl"), column(native), column("jax")];
  });
  const sizes = [...new Set(rows.map(sizeName))].join("; ");
  return `${[
    `${hardware}.`,
    table(["at the largest size", "target on a GPU", "result"], verdicts),
    `Each cell has a time for each size: ${sizes}.`,
    table(["median time, ms", NAMES.pagecl, `${NAMES.pyopencl} or ${NAMES.clblast}`, NAMES.jax], times),
  ].join("\n\n")}\n`;
}
