import { type Content, element, formatCount, numberIn, showRows } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import { countOf, filled } from "../frame/slices.ts";
import source from "./channels.cl";

const SCALE = 1.5;

function showCorner(id: string, width: number, height: number, valuesAt: (cell: number) => number[]): void {
  const upTo = (count: number) => Array.from({ length: Math.min(count, 8) }, (_, i) => i);
  const marked = (value: number): Content => (value > 255 ? element("mark", {}, `${value} `) : `${value} `);
  const row = (y: number) => upTo(width).map((x) => element("code", {}, ...valuesAt(y * width + x).map(marked)));
  showRows(id, upTo(height).map(row));
}

example(async (gpu, signal) => {
  const { kernels } = await gpu.build<"add" | "total">(source);

  return async () => {
    const width = numberIn("width");
    const height = numberIn("height");
    const cells = width * height;
    const a = await filled(new Uint8Array(cells * 4), signal, () => Math.random() * 256);
    const b = await filled(new Uint8Array(cells * 4), signal, () => Math.random() * 256);

    using deviceA = gpu.buffer(a);
    using deviceB = gpu.buffer(b);
    using deviceSums = gpu.buffer(Int32Array, cells * 4);
    using deviceTotals = gpu.buffer(Float32Array, cells);
    kernels.add([width, height], deviceA, deviceB, deviceSums);
    kernels.total([width, height], deviceSums, deviceTotals, SCALE);
    const sums = await deviceSums.read();
    const totals = await deviceTotals.read();

    const channels = (cell: number) => [...sums.subarray(cell * 4, cell * 4 + 4)];
    showCorner("sums", width, height, channels);
    showCorner("totals", width, height, (cell) => [Number(totals[cell])]);
    const totalOf = (cell: number) => [0, 1, 2, 3].reduce((sum, i) => sum + Number(sums[cell * 4 + i]), 0) * SCALE;
    const wrongSums = await countOf(cells * 4, signal, (i) => sums[i] !== Number(a[i]) + Number(b[i]));
    const wrongTotals = await countOf(cells, signal, (cell) => totals[cell] !== totalOf(cell));
    const ok = wrongSums + wrongTotals === 0;
    const past = formatCount(await countOf(cells, signal, (cell) => Number(totals[cell]) > 255));
    return {
      ok,
      message: ok
        ? `All ${formatCount(cells)} cells are exact, and ${past} totals are past 255.`
        : "Some cells are wrong.",
    };
  };
});
