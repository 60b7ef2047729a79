import { formatMs, numberIn, showRows } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import { multiplyInDoubles, randomFloats, relativeError } from "../frame/numbers.ts";
import { filled, inSlices } from "../frame/slices.ts";
import source from "./lu.cl";

const GROUP = 64;

async function inspect(a: Float32Array, lu: Float32Array, order: Int32Array, signal: AbortSignal) {
  const n = order.length;
  const matrix = (at: (row: number, column: number) => number | undefined) =>
    filled(new Float64Array(n * n), signal, (i) => Number(at(Math.floor(i / n), i % n)));
  const l = await matrix((row, column) => (column < row ? lu[row * n + column] : Number(row === column)));
  const u = await matrix((row, column) => (column < row ? 0 : lu[row * n + column]));
  const pa = await matrix((row, column) => a[Number(order[row]) * n + column]);
  return {
    moved: order.filter((from, row) => from !== row).length,
    largest: l.reduce((most, value) => Math.max(most, Math.abs(value)), 0),
    residual: relativeError(await multiplyInDoubles(l, u, n, signal), pa),
  };
}

example(async (gpu, signal) => {
  const { kernels } = await gpu.build<"pivot" | "divide" | "eliminate">(source);

  async function factor(a: Float32Array, n: number, pivoting: boolean) {
    using lu = gpu.buffer(a);
    using order = gpu.buffer(Int32Array.from({ length: n }, (_, row) => row));
    // Launches are only queued, so the page waits once for all of the steps.
    const times = await gpu.time(() =>
      inSlices(n - 1, signal, (k) => {
        const rest = n - 1 - k;
        const padded = Math.ceil(rest / GROUP) * GROUP;
        if (pivoting) kernels.pivot({ global: GROUP, local: GROUP }, lu, order, n, k, gpu.local(GROUP * 4));
        kernels.divide({ global: padded, local: GROUP }, lu, n, k);
        kernels.eliminate({ global: [padded, rest], local: [GROUP, 1] }, lu, n, k);
      }),
    );
    const { moved, largest, residual } = await inspect(a, await lu.read(), await order.read(), signal);
    const cells = [
      `${moved}`,
      largest.toFixed(2),
      residual.toExponential(1),
      formatMs(times.kernel),
      formatMs(times.total),
    ];
    return { largest, residual, cells };
  }

  return async () => {
    const n = numberIn("size");
    const a = await randomFloats(n * n, signal);
    const pivoted = await factor(a, n, true);
    const plain = await factor(a, n, false);
    showRows("results", [
      ["Partial pivoting", ...pivoted.cells],
      ["No pivoting", ...plain.cells],
    ]);
    const limit = 8 * n * 2 ** -23;
    return {
      ok: pivoted.residual < limit && pivoted.largest < 1.000001,
      message: `With pivoting the residual is ${pivoted.residual.toExponential(1)}; the limit for this size is ${limit.toExponential(1)}.`,
    };
  };
});
