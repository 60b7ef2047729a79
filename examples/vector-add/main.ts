import { formatCount, formatTimes, numberIn, showRows } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import { randomFloats } from "../frame/numbers.ts";
import source from "./add.cl";

example(async (gpu) => {
  const { kernels } = await gpu.build<"add">(source);

  return async () => {
    const length = numberIn("length");
    const a = randomFloats(length);
    const b = randomFloats(length);

    const { result: sum, ...times } = await gpu.time(async () => {
      using deviceA = gpu.buffer(a);
      using deviceB = gpu.buffer(b);
      using deviceSum = gpu.buffer(Float32Array, length);
      kernels.add({ global: length }, deviceA, deviceB, deviceSum);
      return await deviceSum.read();
    });

    const shown = [...new Set([0, 1, 2, 3, length - 1])].filter((i) => i < length);
    const row = (i: number) => [formatCount(i), ...[a, b, sum].map((values) => Number(values[i]).toFixed(6))];
    showRows("results", shown.map(row));
    const right = sum.filter((value, i) => value === Math.fround(Number(a[i]) + Number(b[i]))).length;
    return {
      ok: right === length,
      message: `${formatCount(right)} of ${formatCount(length)} sums are exact. ${formatTimes(times)}`,
    };
  };
});
