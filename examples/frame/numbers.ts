/** Inputs and comparisons that several examples use. */
import { filled, inSlices } from "./slices.ts";

/** Uniform between -limit and limit. */
export function randomFloats(length: number, signal: AbortSignal, limit = 1): Promise<Float32Array<ArrayBuffer>> {
  return filled(new Float32Array(length), signal, () => (Math.random() * 2 - 1) * limit);
}

/** The largest difference over `actual`, as a share of the largest expected value. NaN if any value is NaN. */
export function relativeError(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  let difference = 0;
  let scale = Number.MIN_VALUE;
  for (let i = 0; i < actual.length; i++)
    difference = Math.max(difference, Math.abs(Number(actual[i]) - Number(expected[i])));
  for (let i = 0; i < expected.length; i++) scale = Math.max(scale, Math.abs(Number(expected[i])));
  return difference / scale;
}

/** The product of two n × n matrices in doubles, to check a device against. */
export async function multiplyInDoubles(
  a: Float64Array,
  b: Float64Array,
  n: number,
  signal: AbortSignal,
): Promise<Float64Array> {
  const c = new Float64Array(n * n);
  await inSlices(n, signal, (row) => {
    for (let k = 0; k < n; k++) {
      const factor = a[row * n + k] as number;
      if (factor === 0) continue;
      for (let column = 0; column < n; column++) {
        (c[row * n + column] as number) += factor * (b[k * n + column] as number);
      }
    }
  });
  return c;
}
