/** Random inputs, and the checks of what is computed from them. A check throws on a wrong result. */
import type { WorkOf } from "../work.ts";

type Numbers = Float32Array | Float64Array;

export function onSharedMemory(words: Uint32Array): Uint32Array {
  const copy = new Uint32Array(new SharedArrayBuffer(words.byteLength));
  copy.set(words);
  return copy;
}

export function randomWords(count: number): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(count);
  let state = (Math.random() * 2 ** 32) | 1;
  for (let i = 0; i < count; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    words[i] = state;
  }
  return words;
}

/** Changes a word in every 4 KiB, so that a write that does nothing can't pass on the last sample's data. */
export function disturb(words: Uint32Array): void {
  for (let i = 0; i < words.length; i += 1024) words[i] = (words[i] as number) + 1;
}

/** Scaled so that its powers neither grow nor fade. */
export function randomMatrix(n: number): Float32Array<ArrayBuffer> {
  const matrix = new Float32Array(n * n);
  const scale = Math.sqrt(12 / n);
  for (let i = 0; i < matrix.length; i++) matrix[i] = (Math.random() - 0.5) * scale;
  return matrix;
}

/** Equal masses that add up to 1, drifting along each axis. */
export function randomBodies(count: number): Float64Array<ArrayBuffer> {
  return Float64Array.from({ length: count * 8 }, (_, i) => {
    if (i % 4 < 3) return Math.random();
    return i < count * 4 ? 1 / count : 0;
  });
}

export function checkTotal(total: number | undefined, expected: number): void {
  if (total !== expected % 2 ** 32) throw new Error(`The launches add up to ${total}, not ${expected % 2 ** 32}.`);
}

export function checkCopy(sent: Uint32Array, received: Uint32Array): void {
  for (let i = 0; i < sent.length; i++) {
    if (sent[i] !== received[i]) throw new Error(`Word ${i} came back as ${received[i]}, not ${sent[i]}.`);
  }
}

/** Checks a piece that starts at word `first` of a buffer that the `stamp` kernel has run over. */
export function checkStamped(sent: Uint32Array, received: Uint32Array, first: number): void {
  const firstStamp = first / 2 ** 18;
  for (let i = 0; i < sent.length; i++) {
    const expected = (sent[i] as number) + firstStamp + (i >> 18);
    if ((received[i] as number) ^ expected) throw new Error(`Word ${first + i} came back wrong.`);
  }
}

export function transform(matrix: Numbers, vector: Float64Array): Float64Array {
  const n = vector.length;
  return vector.map((_, row) => {
    let sum = 0;
    for (let k = 0; k < n; k++) sum += (matrix[row * n + k] as number) * (vector[k] as number);
    return sum;
  });
}

/** Freivalds' check, in doubles: the product and its factors must do the same to a random vector. */
export function checkProduct(factors: Numbers[], product: Numbers): void {
  const probe = Float64Array.from({ length: Math.sqrt(product.length) }, () => 1 + Math.random());
  const expected = factors.reduceRight<Float64Array>((vector, factor) => transform(factor, vector), probe);
  const tolerance = (1e-4 * Math.hypot(...expected)) / Math.sqrt(probe.length);
  const row = transform(product, probe).findIndex((sum, i) => !(Math.abs(sum - (expected[i] as number)) <= tolerance));
  if (row >= 0) throw new Error(`Row ${row} of the matrix product is wrong.`);
}

export function checkTenthPower(matrix: Numbers, power: Numbers): void {
  checkProduct(Array(10).fill(matrix), power);
}

/**
 * The centre of mass moves in a straight line, which takes every body and every step. Then the last step of some
 * bodies is done again here. Single precision would miss the tolerance by a factor of 10,000.
 */
export function checkBodies(work: WorkOf<"nBody">, first: Numbers, previous: Numbers, last: Numbers): void {
  const { bodies, steps, dt, softening } = work;
  const at = (state: Numbers, vector: number, axis: number) => state[vector * 4 + axis] as number;
  const mean = (value: (body: number) => number) => {
    let sum = 0;
    for (let body = 0; body < bodies; body++) sum += value(body);
    return sum / bodies;
  };
  const requireZero = (error: number, what: string) => {
    if (!(Math.abs(error) < 1e-12)) throw new Error(`${what} is off by ${error}.`);
  };
  for (const axis of [0, 1, 2]) {
    const drift = mean((i) => at(last, i, axis) - at(first, i, axis) - at(first, bodies + i, axis) * steps * dt);
    requireZero(drift, "The centre of mass");
    for (let probe = 0; probe < 4; probe++) {
      const i = Math.floor(Math.random() * bodies);
      const pull = mean((j) => {
        const apart = (along: number) => at(previous, j, along) - at(previous, i, along);
        const squared = apart(0) ** 2 + apart(1) ** 2 + apart(2) ** 2 + softening;
        return apart(axis) / (squared * Math.sqrt(squared));
      });
      requireZero(at(last, bodies + i, axis) - at(previous, bodies + i, axis) - pull * dt, `The velocity of body ${i}`);
    }
  }
}
