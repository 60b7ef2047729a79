/** A^10 in JavaScript and through the everyday API. */
import type { DeviceTimes, Gpu, GpuBuffer } from "pagecl";
import { multiplyInDoubles } from "../frame/numbers.ts";
import { inSlices } from "../frame/slices.ts";

export const PRODUCTS = 9;

export interface Outcome extends DeviceTimes {
  total: number;
  result: Float32Array;
}

export interface Expected {
  square: Float64Array;
  tenth: Float64Array;
}

/** Queues c = a × b. */
export type Multiply = (a: GpuBuffer, b: GpuBuffer, c: GpuBuffer) => void;

export async function powerOnDevice(gpu: Gpu, multiply: Multiply, matrix: Float32Array<ArrayBuffer>): Promise<Outcome> {
  using a = gpu.buffer(Float32Array, matrix.length);
  using even = gpu.buffer(Float32Array, matrix.length);
  using odd = gpu.buffer(Float32Array, matrix.length);
  // A driver may finish compiling at the first launch, so that one is not timed.
  multiply(a, a, even);
  await gpu.finish();

  return await gpu.time(async () => {
    await a.write(matrix);
    let power = a;
    for (let i = 0; i < PRODUCTS; i++) {
      const next = i % 2 === 0 ? even : odd;
      multiply(power, a, next);
      power = next;
    }
    return power.read();
  });
}

export async function powerInJavaScript(matrix: Float32Array, n: number, signal: AbortSignal): Promise<Outcome> {
  let result = matrix;
  let total = 0;
  for (let i = 0; i < PRODUCTS; i++) {
    const [power, next] = [result, new Float32Array(n * n)];
    total += await inSlices(n, signal, (row) => multiplyRow(power, matrix, next, n, row));
    result = next;
  }
  return { kernel: total, copy: 0, total, result };
}

function multiplyRow(a: Float32Array, b: Float32Array, c: Float32Array, n: number, row: number): void {
  for (let column = 0; column < n; column++) {
    let sum = 0;
    for (let k = 0; k < n; k++) sum += (a[row * n + k] as number) * (b[k * n + column] as number);
    c[row * n + column] = sum;
  }
}

export async function powersInDoubles(matrix: Float32Array, n: number, signal: AbortSignal): Promise<Expected> {
  const times = (a: Float64Array, b: Float64Array) => multiplyInDoubles(a, b, n, signal);
  const first = Float64Array.from(matrix);
  const square = await times(first, first);
  const fifth = await times(await times(square, square), first);
  return { square, tenth: await times(fifth, fifth) };
}
