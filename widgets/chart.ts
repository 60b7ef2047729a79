/** The chart of the gallery and the site. It follows the width of its box. */
import uPlot from "uplot";

export interface Axis {
  label: string;
  isLogarithmic?: boolean;
}

export interface Series {
  label: string;
  /** One for each x, or null where the series has none. */
  values: (number | null)[];
  /** It is dashed, in the colour of the series before it. */
  isEstimate?: boolean;
  /** The line runs on over values that are null. */
  spansGaps?: boolean;
}

export interface Chart {
  x: Axis;
  y: Axis;
  /** Numbers give lines, and names give bars. */
  xs: number[] | string[];
  series: Series[];
}

/** Each of these can be seen on both a light and a dark page. */
const COLOURS = ["#3b82f6", "#ea6a0c", "#0d9f6e", "#d946ef", "#b58a00", "#7d8797"];
const HEIGHT = 260;

const inFull = new Intl.NumberFormat("en", { maximumSignificantDigits: 10 }).format;
const inBrief = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 }).format;

function numberText(value: number | null, format: (value: number) => string): string {
  if (value === null) return "";
  const isExtreme = value !== 0 && (Math.abs(value) >= 1e9 || Math.abs(value) < 1e-4);
  return isExtreme ? value.toExponential(1) : format(value);
}

function axisOf({ label, isLogarithmic }: Axis, stroke: string): uPlot.Axis {
  const lines = { stroke: "#7d879730", width: 1 };
  const values = (_: uPlot, ticks: (number | null)[]) =>
    ticks.map((tick) => numberText(tick, isLogarithmic && Number(tick) < 1 ? inBrief : inFull));
  return { label: label || undefined, labelFont: "12px system-ui", stroke, grid: lines, ticks: lines, values };
}

function lineOptions({ x, y, series }: Chart, ink: string): Omit<uPlot.Options, "width" | "height"> {
  const scaleOf = ({ isLogarithmic }: Axis): uPlot.Scale => (isLogarithmic ? { distr: 3, log: 2 } : {});
  let colour = -1;
  const lines = series.map(({ label, isEstimate, spansGaps }): uPlot.Series => {
    if (!isEstimate) colour++;
    const value = (_: uPlot, value: number | null) => numberText(value, y.isLogarithmic ? inBrief : inFull) || "--";
    const dash = isEstimate ? [5, 5] : [];
    return { label, value, dash, width: 2, stroke: COLOURS[colour % COLOURS.length], spanGaps: spansGaps };
  });
  return {
    scales: { x: { time: false, ...scaleOf(x) }, y: scaleOf(y) },
    axes: [
      { ...axisOf(x, ink), size: 30, space: 60 },
      { ...axisOf(y, ink), size: 70 },
    ],
    series: [{ label: x.label }, ...lines],
  };
}

function barOptions({ x, y, xs, series }: Chart, ink: string): Omit<uPlot.Options, "width" | "height"> {
  const paths = uPlot.paths.bars?.({ size: [0.7, 40] });
  const names = { splits: () => [...xs.keys()], values: () => xs, rotate: -45, size: 60, grid: { show: false } };
  return {
    scales: { x: { time: false, range: [-0.5, xs.length - 0.5] }, y: { range: (_, __, most) => [0, most * 1.1 || 1] } },
    axes: [
      { ...axisOf(x, ink), ...names },
      { ...axisOf(y, ink), size: 70 },
    ],
    series: [{}, ...series.map((_, i) => ({ paths, fill: COLOURS[i % COLOURS.length], points: { show: false } }))],
    legend: { show: false },
    cursor: { show: false },
  };
}

/** The chart replaces the box's content, and frees itself once it has left the page. */
export function drawChart(box: HTMLElement, chart: Chart): void {
  const hasBars = typeof chart.xs[0] === "string";
  const options = (hasBars ? barOptions : lineOptions)(chart, getComputedStyle(box).color);
  const xs = chart.xs.map((x, index) => (typeof x === "string" ? index : x));
  const size = () => ({ width: Math.max(box.clientWidth - 16, 100), height: HEIGHT });
  box.replaceChildren();
  const data: uPlot.AlignedData = [xs, ...chart.series.map(({ values }) => values)];
  const plot = new uPlot({ padding: [12, 30, 0, 0], ...options, ...size() }, data, box);
  const observer = new ResizeObserver(() => {
    if (plot.root.isConnected) return plot.setSize(size());
    observer.disconnect();
    plot.destroy();
  });
  observer.observe(box);
}
