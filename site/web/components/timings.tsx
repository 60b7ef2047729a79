/** Everyone's times for one answer. */
import type { Series, StoredRun, TimeName, Timings } from "../api.ts";
import { counted, date, figure } from "../format.ts";
import { Table } from "./basics.tsx";
import { type Bar, type Curve, SweepChart, TimeBars } from "./charts.tsx";

const TIMES: TimeName[] = ["core", "copy", "total"];
const GROUPS: [string, string[]][] = [
  ["CPUs", ["cpu"]],
  ["GPUs", ["gpu"]],
  ["Other devices", ["accelerator", "custom"]],
];
const MOST_CHARTED = 6;

function runnersOf({ runBy, runners }: Series): string {
  return { members: counted(runners, "member"), author: "author's own", visitors: "visitors" }[runBy];
}

function labelOf(series: Series): string {
  const whose = series.runBy === "members" ? "" : ` (${runnersOf(series)})`;
  return `${series.name}, ${counted(series.computeUnits, "unit")}${whose}`;
}

function barsOf(series: Series[]): Bar[] {
  return series.slice(0, MOST_CHARTED).map((each) => {
    return { label: labelOf(each), core: each.coreMedian, copy: each.copyMedian, total: each.totalMedian };
  });
}

function curvesOf(series: Series[]): Curve[] {
  const curves = new Map<string, Curve>();
  for (const each of series) {
    const key = `${each.device} ${each.runBy}`;
    const curve = curves.get(key) ?? { label: labelOf(each), points: new Map() };
    curve.points.set(each.pieces, each.coreMedian);
    curves.set(key, curve);
  }
  return [...curves.values()].slice(0, MOST_CHARTED);
}

function SeriesTable({ label, series }: { label: string; series: Series[] }) {
  const headings = ["Device", "#Clock, MHz", "#Core, ms", "#Copy, ms", "#Total, ms", "#JavaScript, ms", "#Runs"];
  return (
    <Table label={label} headings={headings}>
      {series.map((each) => (
        <tr key={`${each.device} ${each.runBy}`} class="folding">
          <td class="wide">
            {each.name}
            <small>
              {each.vendor} · {counted(each.computeUnits, "unit")} · {each.platform}
            </small>
          </td>
          <td class="number" data-label="clock, MHz">
            {each.clockMHz.toLocaleString("en")}
          </td>
          {TIMES.map((time) => (
            <td key={time} class="number" data-label={`${time}, ms`}>
              <b>{figure(each[`${time}Median`])}</b>
              <small>
                {figure(each[`${time}Low`])}–{figure(each[`${time}High`])}
              </small>
            </td>
          ))}
          <td class="number" data-label="JS, ms">
            {each.javascriptMedian > 0 ? figure(each.javascriptMedian) : "–"}
          </td>
          <td class="number" data-label="runs">
            {each.runs.toLocaleString("en")}
            <small>{runnersOf(each)}</small>
          </td>
        </tr>
      ))}
    </Table>
  );
}

function SweepTable({ curves }: { curves: Curve[] }) {
  const pieces = [...new Set(curves.flatMap(({ points }) => [...points.keys()]))].sort((a, b) => a - b);
  return (
    <Table label="Core milliseconds by pieces" headings={["Core, ms", ...pieces.map((count) => `#${count}`)]}>
      {curves.map(({ label, points }) => (
        <tr key={label}>
          <td class="wide">{label}</td>
          {pieces.map((count) => (
            <td key={count} class="number">
              {points.has(count) ? figure(points.get(count) ?? 0) : "–"}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

function LatestRuns({ runs }: { runs: StoredRun[] }) {
  return (
    <Table label="Latest runs" headings={["When", "Who", "Browser", "Device", "#Pieces", "#Core", "#Copy", "#Total"]}>
      {runs.map((run) => (
        <tr key={run.id}>
          <td>{date(run.created)}</td>
          <td>
            {run.runner ?? "a visitor"}
            {run.runBy === "author" && " (author)"}
          </td>
          <td>{run.browser}</td>
          <td class="wide">{run.device}</td>
          <td class="number">{run.pieces || "–"}</td>
          {TIMES.map((time) => (
            <td key={time} class="number">
              {figure(run[time])}
            </td>
          ))}
        </tr>
      ))}
    </Table>
  );
}

export function TimingsView({ timings: { series, latest } }: { timings: Timings }) {
  if (series.length === 0) return <p class="empty">Nobody has shared a run yet. Yours can be the first.</p>;
  const whole = series.filter(({ pieces }) => pieces === 0);
  const curves = curvesOf(series.filter(({ pieces }) => pieces > 0));
  return (
    <>
      <p class="hint">
        {whole.length > 0
          ? "Medians, with the middle half of the runs beneath. Each member weighs the same."
          : "Only sweeps have been shared so far. Share a plain Run to add its times here."}
      </p>
      {GROUPS.map(([label, types]) => {
        const group = whole.filter(({ type }) => types.includes(type));
        if (group.length === 0 && (types.length > 1 || whole.length === 0)) return null;
        return (
          <section key={label}>
            <h3>{label}</h3>
            {group.length === 0 && <p class="empty">No plain run on one of these has been shared.</p>}
            {group.length > 0 && <SeriesTable label={label} series={group} />}
            {group.length > 0 && <TimeBars bars={barsOf(group)} />}
          </section>
        );
      })}
      <h3>Time against the number of pieces</h3>
      {curves.length === 0 ? <p class="empty">No sweep has been shared yet.</p> : <SweepChart curves={curves} />}
      {curves.length > 0 && (
        <details>
          <summary>The sweep in numbers</summary>
          <SweepTable curves={curves} />
        </details>
      )}
      <details>
        <summary>The latest runs, in milliseconds</summary>
        <LatestRuns runs={latest} />
      </details>
    </>
  );
}
