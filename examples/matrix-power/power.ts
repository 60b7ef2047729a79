/** A^10 in JavaScript and through the everyday API. */
import type { DeviceTimes, Gpu, GpuBuffer } from "pagecl";
import { multiplyInDoubles } from "../frame/numbers.ts";

export const PRODUCTS = 9;

export interface Outcome extends DeviceTimes {
  total: number;
  result: Float32Array;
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

function multiplyInJavaScript(a: Float32Array, b: Float32Array, n: number): Float32Array {
  const c = new Float32Array(n * n);
  for (let row = 0; row < n; row++) {
    for (let column = 0; column < n; column++) {
      let sum = 0;
      for (let k = 0; k < n; k++) sum += (a[row * n + k] as number) * (b[k * n + column] as number);
      c[row * n + column] = sum;
    }
  }
  return c;
}

export async function powerInJavaScript(matrix: Float32Array, n: number, signal: AbortSignal): Promise<Outcome> {
  let result = matrix;
  let total = 0;
  for (let i = 0; i < PRODUCTS; i++) {
    // The page paints, and sees Stop, between products.
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    const start = performance.now();
    result = multiplyInJavaScript(result, matrix, n);
    total += performance.now() - start;
  }
  return { kernel: total, copy: 0, total, result };
}

export function powersInDoubles(matrix: Float32Array, n: number): { square: Float64Array; tenth: Float64Array } {
  const first = Float64Array.from(matrix);
  const square = multiplyInDoubles(first, first, n);
  const fifth = multiplyInDoubles(multiplyInDoubles(square, square, n), first, n);
  return { square, tenth: multiplyInDoubles(fifth, fifth, n) };
}
