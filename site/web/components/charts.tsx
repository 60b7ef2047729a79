import { useEffect, useRef } from "preact/hooks";
import { drawChart } from "../../../widgets/chart.ts";
import type { TimeName } from "../api.ts";
import { figure } from "../format.ts";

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

export function SweepChart({ curves }: { curves: Curve[] }) {
  const parent = useRef<HTMLElement>(null);
  const pieces = [...new Set(curves.flatMap(({ points }) => [...points.keys()]))].sort((a, b) => a - b);
  const series = curves.map(({ label, points }) => ({
    label,
    values: pieces.map((count) => points.get(count) ?? null),
    spansGaps: true,
  }));
  useEffect(() => {
    const x = { label: "Pieces", isLogarithmic: true };
    const y = { label: "Core time, ms", isLogarithmic: true };
    drawChart(parent.current as HTMLElement, { x, y, xs: pieces, series });
  }, [JSON.stringify([pieces, series])]);
  return <figure class="chart" ref={parent} aria-label="Core time against the number of pieces" />;
}
