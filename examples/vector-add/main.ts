import { formatCount, formatTimes, numberIn, showRows } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import { randomFloats } from "../frame/numbers.ts";
import { countOf } from "../frame/slices.ts";
import source from "./add.cl";

example(async (gpu, signal) => {
  const { kernels } = await gpu.build<"add">(source);

  return async () => {
    const length = numberIn("length");
    const a = await randomFloats(length, signal);
    const b = await randomFloats(length, signal);

    const { result: sum, ...times } = await gpu.time(async () => {
      using deviceA = gpu.buffer(Float32Array, length);
      using deviceB = gpu.buffer(Float32Array, length);
      using deviceSum = gpu.buffer(Float32Array, length);
      await Promise.all([deviceA.write(a), deviceB.write(b)]);
      kernels.add({ global: length }, deviceA, deviceB, deviceSum);
      return await deviceSum.read();
    });

    const shown = [...new Set([0, 1, 2, 3, length - 1])].filter((i) => i < length);
    const row = (i: number) => [formatCount(i), ...[a, b, sum].map((values) => Number(values[i]).toFixed(6))];
    showRows("results", shown.map(row));
    const right = await countOf(length, signal, (i) => sum[i] === Math.fround(Number(a[i]) + Number(b[i])));
    return {
      ok: right === length,
      message: `${formatCount(right)} of ${formatCount(length)} sums are exact. ${formatTimes(times)}`,
    };
  };
});
