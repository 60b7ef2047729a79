/** Time against the number of pieces, with a line for each device. */
import { drawChart, type Series } from "../../widgets/chart.ts";
import { byId } from "../frame/dom.ts";
import type { Split } from "./pieces.ts";

export interface Curve {
  name: string;
  splits: Split[];
}

export function drawCurves(counts: number[], curves: Curve[]): void {
  const series = curves.flatMap(({ name, splits }): Series[] => {
    const times = (has: (i: number) => boolean) => counts.map((_, i) => (has(i) && splits[i]?.ms) || null);
    const measured = { label: name, values: times((i) => !splits[i]?.estimated) };
    if (!splits.some((split) => split.estimated)) return [measured];
    // The dashed line runs on to the measured points beside it, so that the two join.
    const values = times((i) => [i - 1, i, i + 1].some((near) => splits[near]?.estimated));
    return [measured, { label: "estimated", values, isEstimate: true }];
  });
  const x = { label: "pieces", isLogarithmic: true };
  const y = { label: "kernel time, ms", isLogarithmic: true };
  drawChart(byId("chart"), { x, y, xs: counts, series });
}
