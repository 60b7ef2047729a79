/** The tables of the benchmark of arrays. */
import { digits, table } from "../report/labels.ts";
import { JAX, OWN, type Row } from "./contest.ts";
import type { FirstCall } from "./first-call.ts";

export interface Results {
  hardware: string;
  seed: number;
  /** NumPy or CuPy, with its version, unless the device is a built-in one. */
  peer?: string;
  firstCall?: FirstCall;
  rows: Row[];
}

export const ratioOf = ({ times }: Row, peer: string): number => Number(times[OWN]) / Number(times[peer]);
export const shapesOf = ({ inputs }: Row): string => {
  const all = Object.values(inputs);
  return `${all[0]?.dtype} ${[...new Set(all.map(({ shape }) => shape.join("×")))].join(", ")}`;
};

function summary({ peer, firstCall, rows }: Results): string[][] {
  const ratios = (against: string, size: Row["size"]): number[] =>
    rows
      .filter((row) => row.size === size)
      .map((row) => ratioOf(row, against))
      .filter(Number.isFinite)
      .sort((a, b) => a - b);
  const lines = (["large", "small", "loop"] as const).flatMap((size): [string, number | undefined][] => {
    const [native, inPage] = [ratios(peer ?? "", size), ratios(JAX, size)];
    const subject = size === "loop" ? "loops on a grid" : `${size} arrays`;
    return [
      [`${subject}: time against ${peer}, the median`, native[native.length >> 1]],
      [`${subject}: time against ${peer}, the worst`, native.at(-1)],
      [
        `${subject}: speed against ${JAX}, the geometric mean`,
        Math.exp(-inPage.reduce((sum, ratio) => sum + Math.log(ratio), 0) / inPage.length),
      ],
    ];
  });
  lines.push([
    "a new expression on 100,000 elements: time against a build",
    firstCall && firstCall.expression / firstCall.build,
  ]);
  return lines.flatMap(([measure, value]) => (value ? [[measure, `${digits(value)} ×`]] : []));
}

export function markdown(results: Results): string {
  const { hardware, seed, peer = JAX, rows } = results;
  const names = [...new Set(rows.flatMap(({ times }) => Object.keys(times)))];
  const cell = (time: number | string = ""): string =>
    typeof time === "string" ? time.replace(/:.*/s, "") : digits(time);
  const lines = rows
    .toSorted((a, b) => a.size.localeCompare(b.size) || (ratioOf(b, peer) || 0) - (ratioOf(a, peer) || 0))
    .map((row) => [
      row.job,
      shapesOf(row),
      ...names.map((name) => cell(row.times[name])),
      cell(ratioOf(row, peer) || ""),
    ]);
  const times = table(["least time of a call and a wait, ms", "inputs", ...names, `against ${peer}`], lines);
  return `${hardware}; seed ${seed}.\n\n${table(["measure", "result"], summary(results))}\n\n${times}\n`;
}
