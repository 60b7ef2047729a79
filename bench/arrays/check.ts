/** The inputs, and the checks of the results, which are made outside the clock. */
import { transform } from "../page/data.ts";
import type { Work } from "./work.ts";

const made = new Map<string, Float32Array<ArrayBuffer>>();

/** Values in [0, 1) with 24 bits, from a hash of the index. */
export function input(count: number, which: number): Float32Array<ArrayBuffer> {
  const key = `${count} ${which}`;
  const known = made.get(key);
  if (known) return known;
  const values = new Float32Array(count);
  for (let i = 0; i < count; i++) {
    const mixed = Math.imul(i + which * 0x10000001, 0x9e3779b1);
    values[i] = (Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >>> 8) / 2 ** 24;
  }
  made.set(key, values);
  return values;
}

function requireNear(what: string, found: number, expected: number, tolerance: number): void {
  if (!(Math.abs(found - expected) <= tolerance)) throw new Error(`${what} is ${found}, not ${expected}`);
}

type Floats = Float32Array | Float64Array;
const at = (values: Floats, index: number): number => values[index] as number;

function moments(values: Floats): [sum: number, squares: number] {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    sum += at(values, i);
    squares += at(values, i) ** 2;
  }
  return [sum, squares];
}

/** A product must act on a vector as its two factors do. */
function checkProduct(result: Floats, n: number, tolerance: number): void {
  const vector = Float64Array.from(input(n, 2));
  const expected = transform(input(n * n, 0), transform(input(n * n, 1), vector));
  for (const [row, found] of transform(result, vector).entries())
    requireNear(`row ${row}`, found, at(expected, row), tolerance * found);
}

export function check({ kind, size }: Work, result: Floats): void {
  if (kind === "product32" || kind === "product64") {
    checkProduct(result, size, kind === "product32" ? 1e-4 : 1e-12);
    return;
  }
  requireNear("the length", result.length, kind === "sum" ? 1 : size, 0);
  const a = input(size, 0);
  if (kind === "uniform" || kind === "normal") {
    const [sum, squares] = moments(result);
    requireNear("the mean", sum / size, kind === "normal" ? 0 : 1 / 2, 6 / Math.sqrt(size));
    requireNear("the mean square", squares / size, kind === "normal" ? 1 : 1 / 3, 9 / Math.sqrt(size));
  } else if (kind === "sum") {
    requireNear("the sum", at(result, 0), moments(a)[0], 1e-3 * size);
  } else if (kind === "sort") {
    for (let i = 1; i < size; i++)
      if (!(at(result, i - 1) <= at(result, i))) throw new Error(`element ${i} is out of order`);
    requireNear("the sum", moments(result)[0], moments(a)[0], 0);
  } else {
    const [b, c] = kind === "chain" ? [input(size, 1), input(size, 2)] : [a, a];
    for (let i = 0, sum = 0; i < size; i++) {
      sum += at(a, i);
      const expected =
        kind === "copy" ? at(a, i) : kind === "scan" ? sum : Math.abs((at(a, i) * at(b, i) - at(c, i)) * 2 + at(a, i));
      const tolerance = kind === "scan" ? 1e-3 * sum : 1e-6;
      if (!(Math.abs(at(result, i) - expected) <= tolerance))
        requireNear(`element ${i}`, at(result, i), expected, tolerance);
    }
  }
}
