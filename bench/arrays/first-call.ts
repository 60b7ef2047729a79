/** What a new expression costs once the library is warm, beside the build of a small kernel. */
import type { Gpu } from "pagecl";
import { arrays, type NDArray } from "pagecl/array";

/** Medians, in milliseconds. */
export interface FirstCall {
  expression: number;
  build: number;
}

const ELEMENTS = 100_000;
const ROUNDS = 5;
const STEPS: [(x: NDArray, y: NDArray) => NDArray, (x: number, y: number) => number][] = [
  [(x, y) => x.add(y), (x, y) => x + y],
  [(x, y) => x.mul(y), (x, y) => x * y],
  [(x) => x.sub(0.5), (x) => x - 0.5],
  [(x) => x.sin(), Math.sin],
  [(x) => x.abs().sqrt(), (x) => Math.sqrt(Math.abs(x))],
];

async function medianTime(work: () => Promise<void>): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1] as number;
}

export async function firstCall(gpu: Gpu): Promise<FirstCall> {
  const input = arrays(gpu).array(new Float32Array(ELEMENTS).fill(0.75));
  async function newExpression(): Promise<void> {
    let [result, expected]: [NDArray, number] = [input, 0.75];
    for (let step = 0; step < 8; step++) {
      const [onArrays, onNumbers] = STEPS[Math.floor(Math.random() * STEPS.length)] as (typeof STEPS)[number];
      [result, expected] = [onArrays(result, input), onNumbers(expected, 0.75)];
    }
    const found = Number((await result.read()).at(-1));
    if (!(Math.abs(found - expected) < 1e-2)) throw new Error(`a new expression gave ${found}, not ${expected}`);
  }
  // PoCL leaves half of its compiling to the first launch.
  async function newKernel(): Promise<void> {
    const { kernels } = await gpu.build<"k">(
      `kernel void k(global float* x) { x[get_global_id(0)] = ${Math.random()}f; }`,
    );
    kernels.k(64, gpu.buffer(Float32Array, 64));
    await gpu.finish();
  }
  await medianTime(newExpression);
  return { expression: await medianTime(newExpression), build: await medianTime(newKernel) };
}
