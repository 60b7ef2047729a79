/** Charts in the gallery's colours, which follow the width of their box. */
import uPlot from "uplot";

export const COLOURS = ["#3b82f6", "#f97316", "#10b981", "#d946ef", "#eab308"];
const INK = "#7d8797";
const HEIGHT = 230;

const inFull = new Intl.NumberFormat("en", { maximumSignificantDigits: 10 }).format;
const tickText = (tick: number) =>
  tick !== 0 && (Math.abs(tick) >= 1e9 || Math.abs(tick) < 1e-4) ? tick.toExponential(1) : inFull(tick);

export function axis(label: string): uPlot.Axis {
  const lines = { stroke: `${INK}30`, width: 1 };
  const values = (_: uPlot, ticks: (number | null)[]) => ticks.map((tick) => (tick === null ? "" : tickText(tick)));
  return { label: label || undefined, labelFont: "12px system-ui", stroke: INK, grid: lines, ticks: lines, values };
}

/** The chart lasts until something else replaces the box's content. */
export function drawPlot(box: HTMLElement, options: Omit<uPlot.Options, "width" | "height">, data: uPlot.AlignedData) {
  const size = () => ({ width: Math.max(box.clientWidth - 16, 100), height: HEIGHT });
  box.replaceChildren();
  const plot = new uPlot({ padding: [12, 30, 0, 0], ...options, ...size() }, data, box);
  const observer = new ResizeObserver(() => {
    if (plot.root.isConnected) return plot.setSize(size());
    observer.disconnect();
    plot.destroy();
  });
  observer.observe(box);
}
