/** Time against the number of pieces, with a line for each device. */
import type uPlot from "uplot";
import { byId } from "../frame/dom.ts";
import { axis, COLOURS, drawPlot } from "../frame/plot.ts";
import type { Split } from "./pieces.ts";

export interface Curve {
  name: string;
  splits: Split[];
}

export function drawChart(counts: number[], curves: Curve[]): void {
  const lines = curves.flatMap(({ name, splits }, index) => {
    const line = (label: string, dash: number[], has: (i: number) => boolean | undefined) => ({
      series: { label, dash, width: 2, stroke: COLOURS[index % COLOURS.length] },
      times: counts.map((_, i) => (has(i) && splits[i]?.ms) || null),
    });
    const measured = line(name, [], (i) => !splits[i]?.estimated);
    // The dashed line runs on to the measured points beside it, so that the two join.
    const estimated = line("estimated", [5, 5], (i) => [i - 1, i, i + 1].some((near) => splits[near]?.estimated));
    return splits.some((split) => split.estimated) ? [measured, estimated] : [measured];
  });

  const options: Omit<uPlot.Options, "width" | "height"> = {
    scales: { x: { time: false, distr: 3, log: 2 }, y: { distr: 3, log: 2 } },
    axes: [
      { ...axis("pieces"), size: 30, space: 60 },
      { ...axis("kernel time, ms"), size: 60 },
    ],
    series: [{}, ...lines.map(({ series }) => series)],
    legend: { live: false },
    cursor: { show: false },
  };
  drawPlot(byId("chart"), options, [counts, ...lines.map(({ times }) => times)]);
}
