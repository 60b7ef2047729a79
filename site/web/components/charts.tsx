import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import type { TimeName } from "../api.ts";
import { figure } from "../format.ts";

const COLOURS = ["#0b6b62", "#c2571a", "#4456c7", "#a3338f", "#6b6f00", "#56616b"];

export interface Bar extends Record<TimeName, number> {
  label: string;
}

/** Each bar is a total, split into core, copy and the rest. */
export function TimeBars({ bars }: { bars: Bar[] }) {
  const longest = Math.max(...bars.map(({ total }) => total));
  return (
    <figure class="bars">
      {bars.map(({ label, core, copy, total }) => (
        <div key={label}>
          <span>{label}</span>
          <div class="track">
            <div class="bar" style={{ width: `${(100 * total) / longest}%` }}>
              <i class="core" style={{ width: `${(100 * core) / total}%` }} />
              <i class="copy" style={{ width: `${(100 * copy) / total}%` }} />
            </div>
          </div>
          <b>{figure(total)} ms</b>
        </div>
      ))}
      <figcaption>
        <i class="core" /> core <i class="copy" /> copy <i /> JavaScript and calls
      </figcaption>
    </figure>
  );
}

export interface Curve {
  label: string;
  /** Core milliseconds by number of pieces. */
  points: Map<number, number>;
}

function sweepOptions(curves: Curve[], width: number): uPlot.Options {
  const ticks = (_: uPlot, values: (number | null)[]) => values.map((value) => (value === null ? "" : figure(value)));
  const powersOfFour = [1, 4, 16, 64, 256, 1024, 4096, 16_384, 65_536];
  const short = (value: number) => (value < 1024 ? value : `${value / 1024}K`);
  return {
    width,
    height: 300,
    scales: { x: { time: false, distr: 3, log: 2 }, y: { distr: 3, log: 10 } },
    axes: [
      {
        label: "Pieces",
        splits: (_, __, least, most) => powersOfFour.filter((count) => count >= least && count <= most),
        filter: (_, all) => all,
        values: (_, all) => all.map(short),
      },
      { label: "Core time, ms", values: ticks, size: 56 },
    ],
    series: [
      { label: "Pieces" },
      ...curves.map(({ label }, index): uPlot.Series => {
        const stroke = COLOURS[index % COLOURS.length];
        const value = (_: uPlot, ms: number | null) => (ms === null ? "–" : `${figure(ms)} ms`);
        return { label, stroke, width: 2, spanGaps: true, points: { show: true, size: 7, fill: stroke }, value };
      }),
    ],
    cursor: { drag: { x: false } },
  };
}

export function SweepChart({ curves }: { curves: Curve[] }) {
  const parent = useRef<HTMLElement>(null);
  const pieces = [...new Set(curves.flatMap(({ points }) => [...points.keys()]))].sort((a, b) => a - b);
  const times = curves.map(({ points }) => pieces.map((count) => points.get(count) ?? null));
  useEffect(() => {
    const element = parent.current as HTMLElement;
    const chart = new uPlot(sweepOptions(curves, element.clientWidth), [pieces, ...times], element);
    const resizing = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: chart.height }));
    resizing.observe(element);
    return () => {
      resizing.disconnect();
      chart.destroy();
    };
  }, [JSON.stringify([curves, pieces, times])]);
  return <figure class="chart" ref={parent} aria-label="Core time against the number of pieces" />;
}
