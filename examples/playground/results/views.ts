/** The three ways to look at a buffer. Each fills a box that is already in the page. */
import { encode } from "fast-png";
import { drawChart } from "../../../widgets/chart.ts";
import { download, element, formatCount, showPicture } from "../../frame/dom.ts";
import type { Column, Table } from "../data/table.ts";
import { button, numberField, tableOf } from "./panel.ts";

const PAGE_ROWS = 100;
const MOST_LINES = 16;
const MOST_POINTS = 4096;
/** The longest side that both browsers give a canvas of any shape. */
const LONGEST_SIDE = 16384;

const bar = (...content: HTMLElement[]) => element("div", { className: "bar" }, ...content);
const note = (text: string) => element("span", { className: "note" }, text);

function showTable(box: HTMLElement, table: Table): void {
  const { columns, length } = table;
  const pageRows = Math.max(1, Math.min(PAGE_ROWS, Math.floor((PAGE_ROWS * 32) / columns.length)));
  const page = element("div", { className: "page" });
  const from = numberField("From", 0, [0, length - 1], showFrom);
  function showFrom(first: number): void {
    from.input.valueAsNumber = first;
    const rows = Array.from({ length: Math.min(pageRows, length - first) }, (_, i) => first + i);
    const cells = rows.map((row) => [`${row}`, ...columns.map((column) => table.text(row, column))]);
    page.replaceChildren(tableOf(["i", ...columns.map(({ name }) => name)], cells));
  }
  const turn = (step: number) => showFrom(Math.min(Math.max((from.input.valueAsNumber || 0) + step, 0), length - 1));
  const pager = bar(
    from.view,
    button("Previous", () => turn(-pageRows)),
    button("Next", () => turn(pageRows)),
  );
  box.replaceChildren(length > pageRows ? pager : "", page);
  showFrom(0);
}

function rangeOf(from: number, to: number, valueAt: (index: number) => number): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (let index = from; index < to; index++) {
    const value = valueAt(index);
    if (!Number.isFinite(value)) continue;
    least = Math.min(least, value);
    most = Math.max(most, value);
  }
  return [least, most];
}

/** A long buffer is drawn as the least and the greatest of each stretch, so that no spike goes missing. */
function showPlot(box: HTMLElement, table: Table): void {
  const stretch = table.length <= MOST_POINTS ? 1 : Math.ceil((table.length * 2) / MOST_POINTS);
  const starts = Array.from({ length: Math.ceil(table.length / stretch) }, (_, i) => i * stretch);
  const line = (column: Column) =>
    starts.flatMap((start) => {
      const ends = rangeOf(start, Math.min(start + stretch, table.length), (row) => Number(table.get(row, column)));
      return ends.slice(0, Math.min(stretch, 2)).map((value) => (Number.isFinite(value) ? value : null));
    });
  const xs = stretch === 1 ? starts : starts.flatMap((start) => [start, start + stretch / 2]);
  const columns = table.columns.slice(0, MOST_LINES);
  const series = columns.map((column) => ({ label: column.name, values: line(column) }));
  const chart = element("div", { className: "chart" });
  box.replaceChildren(
    chart,
    columns.length < table.columns.length ? bar(note(`The first ${MOST_LINES} columns.`)) : "",
  );
  drawChart(chart, { x: { label: "i" }, y: { label: "" }, xs, series });
}

/** Bytes and reals in colour are drawn as images are. One channel of any other type is stretched from black to white. */
function pixelsOf(table: Table, width: number, channels: number): { pixels: ImageData; black: number; white: number } {
  const count = Math.floor((table.length * table.columns.length) / channels);
  const { name, kind } = (table.columns[0] as Column).scalar;
  const valueAt = (index: number) => Number(table.flat(index));
  const isUnit = channels > 1 && kind === "f";
  const [black, white] = name === "uchar" ? [0, 255] : isUnit ? [0, 1] : rangeOf(0, count * channels, valueAt);
  const pixels = new ImageData(width, Math.min(Math.max(1, Math.ceil(count / width)), LONGEST_SIDE));
  const shade = (index: number) => ((valueAt(index) - black) * 255) / (white - black || 1);
  for (let pixel = 0; pixel < Math.min(count, pixels.data.length / 4); pixel++) {
    for (let c = 0; c < 3; c++) pixels.data[pixel * 4 + c] = shade(pixel * channels + Math.min(c, channels - 1));
    pixels.data[pixel * 4 + 3] = channels === 4 ? shade(pixel * 4 + 3) : 255;
  }
  return { pixels, black, white };
}

function showAsPicture(box: HTMLElement, table: Table): void {
  const canvas = element("canvas", { className: "picture" });
  const scale = note("");
  const usualWidth = Math.min(table.shape[0] ?? Math.ceil(Math.sqrt(table.length)), LONGEST_SIDE);
  const width = numberField("Width", usualWidth, [1, LONGEST_SIDE], draw);
  const channels = numberField("Channels", table.columns.length <= 4 ? table.columns.length : 1, [1, 4], draw);
  let picture: ImageData;
  function draw(): void {
    if (!width.input.checkValidity() || !channels.input.checkValidity()) return;
    const { pixels, black, white } = pixelsOf(table, width.input.valueAsNumber, channels.input.valueAsNumber);
    const cut = pixels.height === LONGEST_SIDE ? ` At most ${formatCount(LONGEST_SIDE)} rows are drawn.` : "";
    const short = (value: number) => Number(value.toPrecision(6));
    scale.textContent = `Black is ${short(black)}, and white ${short(white)}.${cut}`;
    picture = pixels;
    showPicture(canvas, pixels);
  }
  // A canvas would round the colours of pixels that are partly transparent.
  const png = () =>
    encode({ width: picture.width, height: picture.height, data: picture.data }) as Uint8Array<ArrayBuffer>;
  const save = button("Save PNG", () => download(`${table.name}.png`, new Blob([png()], { type: "image/png" })));
  box.replaceChildren(bar(width.view, channels.view, save), canvas, bar(scale));
  draw();
}

export const VIEWS = { Table: showTable, Plot: showPlot, Picture: showAsPicture };
