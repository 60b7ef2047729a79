/** Times one product in a given number of pieces, without holding a device for long. */
import type { Gpu, Kernel } from "pagecl";

/** A slice grows until it takes this long, which is enough to scale from. */
const SLICE_MS = 10;
/** The longest launch that is run whole. A GPU also draws the screen, and its driver may reset a long kernel. */
const LONGEST_MS = { cpu: 5000, other: 100 };

export interface Split {
  pieces: number;
  ms: number;
  estimated: boolean;
  /** The first elements of A², as many as were computed. */
  result: Float32Array;
}

export async function timeSplit(gpu: Gpu, multiply: Kernel, matrix: Float32Array, pieces: number): Promise<Split> {
  const isCpu = gpu.device.type === "cpu";
  const range = { global: pieces, local: isCpu ? 1 : Math.min(pieces, 64) };
  using a = gpu.buffer(matrix);
  using c = gpu.buffer(Float32Array, matrix.length);
  const launch = async (count: number) =>
    (await gpu.time(() => multiply(range, a, a, c, Math.sqrt(matrix.length), count))).kernel;

  await launch(0);
  const whole = Math.ceil(matrix.length / pieces);
  let count = 1;
  let ms = await launch(count);
  while (count < whole) {
    if (ms < SLICE_MS) count = Math.min(whole, count * 4);
    else if ((ms * whole) / count < LONGEST_MS[isCpu ? "cpu" : "other"]) count = whole;
    else break;
    ms = await launch(count);
  }
  const result = await c.read(new Float32Array(Math.min(matrix.length, pieces * count)));
  return { pieces, ms: (ms * whole) / count, estimated: count < whole, result };
}

/** Powers of two, up to about one piece for each element. They are closest where a CPU's cores run out. */
export function pieceCounts(elements: number): number[] {
  const counts = [];
  for (let pieces = 1; pieces < elements * 2; pieces *= pieces < 16 ? 2 : 4) counts.push(pieces);
  return counts;
}
