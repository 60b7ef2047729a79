/** Time against the number of pieces, with a line for each device. */
import uPlot from "uplot";
import { byId } from "../frame/dom.ts";
import type { Split } from "./pieces.ts";

export interface Curve {
  name: string;
  splits: Split[];
}

const COLOURS = ["#3b82f6", "#f97316", "#10b981", "#d946ef", "#eab308"];
const INK = "#7d8797";
const box = byId("chart");
let plot: uPlot | undefined;

const size = () => ({ width: box.clientWidth - 16, height: 230 });
const inFull = new Intl.NumberFormat("en").format;
new ResizeObserver(() => plot?.setSize(size())).observe(box);

function axis(label: string): uPlot.Axis {
  const lines = { stroke: `${INK}30`, width: 1 };
  const values = (_: uPlot, ticks: (number | null)[]) => ticks.map((tick) => (tick === null ? "" : inFull(tick)));
  return { label, labelFont: "12px system-ui", stroke: INK, grid: lines, ticks: lines, values };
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

  const options: uPlot.Options = {
    ...size(),
    padding: [12, 30, 0, 0],
    scales: { x: { time: false, distr: 3, log: 2 }, y: { distr: 3, log: 2 } },
    axes: [
      { ...axis("pieces"), size: 30, space: 60 },
      { ...axis("kernel time, ms"), size: 60 },
    ],
    series: [{}, ...lines.map(({ series }) => series)],
    legend: { live: false },
    cursor: { show: false },
  };
  plot?.destroy();
  plot = new uPlot(options, [counts, ...lines.map(({ times }) => times)], box);
}
