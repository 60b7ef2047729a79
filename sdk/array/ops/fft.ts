/** The discrete Fourier transform of any length. */
import { bytesOf, cType, type DType, realOf } from "../dtype.ts";
import { define } from "../engine/device.ts";
import type { Memory } from "../engine/job.ts";
import type { Lifetimes } from "../engine/lifetimes.ts";
import { constant, dense, dtypeOf, formula, type Node, type View } from "../graph.ts";
import fftSource from "../kernels/fft.cl";
import { moveAxis, type Span, showShape, slice, sliceAxis, spanOf, toAxis } from "../layout.ts";
import { operation } from "../operation.ts";
import { finite, whole } from "../options.ts";
import { concatenate } from "./assemble.ts";
import { cast } from "./cast.ts";
import { full } from "./create.ts";
import { apply, codeFor, onNames } from "./elementwise.ts";

/** A pass of radix r costs r operations for each element. A length with a larger prime factor takes Bluestein's way. */
const RADICES = [4, 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31];

type Sign = 1 | -1;

function factorize(length: number): number[] | undefined {
  const factors: number[] = [];
  let rest = length;
  for (const radix of RADICES) for (; rest % radix === 0; rest /= radix) factors.push(radix);
  return rest === 1 ? factors : undefined;
}

/** exp(sign × πi × k / length), where `k`, in OpenCL C, is from 0 to twice the length, which is `$0`. */
function phases(dtype: DType, count: number, k: string, length: number, sign: Sign): View {
  const real = realOf(dtype);
  // Half-turns from -1 to 1 keep a bit more than those from 0 to 2.
  const turns = formula(real, [count], `(${cType(real)})((${k} + $0) % (2 * $0) - $0) / $0`, [
    constant("int64", length),
  ]);
  return formula(dtype, [count], `(${cType(dtype)})(cospi($0), $1 * sinpi($0))`, [turns, constant(real, sign)]);
}

const MOST_TABLES = 8;

/** The roots of unity of the lengths that one device has transformed lately. They cost as much as several passes. */
export class RootTables {
  readonly #tables = new Map<string, Node>();

  constructor(readonly lifetimes: Lifetimes) {}

  get(dtype: DType, length: number, sign: Sign): Node {
    const key = `${dtype} ${length} ${sign}`;
    const table = this.#tables.get(key) ?? dense(phases(dtype, length, "2l * $i", length, sign));
    if (!this.#tables.delete(key)) this.lifetimes.retain(table);
    this.#tables.set(key, table);
    for (const [oldKey, old] of this.#tables) {
      if (this.#tables.size <= MOST_TABLES) break;
      this.#tables.delete(oldKey);
      this.lifetimes.release(old);
    }
    return table;
  }
}

const passes = operation("fft", (job, { length, inner, factors, sign }: Span & { factors: number[]; sign: Sign }) => {
  const [[input, roots], [out]] = [job.tables, job.outputs] as [[Memory, Memory], [Memory]];
  const { device } = job;
  const { dtype, size } = input;
  const product = codeFor("multiply", dtype);
  const macros = { T: cType(dtype), R: cType(realOf(dtype)), "MULTIPLY(a, b)": onNames(product) };
  const { byFour, byRadix } = job.kernels<"byFour" | "byRadix">(product.library.join("") + define(macros) + fftSource);
  const buffers = [out, job.scratch(size * bytesOf(dtype))];
  let from = input;
  let done = 1;
  factors.forEach((radix, pass) => {
    const to = buffers[(factors.length - 1 - pass) % 2] as Memory;
    const [kernel, count, last] = radix === 4 ? [byFour, size / 4, sign] : [byRadix, size, radix];
    job.launch(kernel, count, device.group, from, to, roots, count, length, inner, done, last);
    from = to;
    done *= radix;
  });
});

/** Cuts the axis to `length`, or fills it up with zeros. */
function resize(view: View, axis: number, length: number): View {
  const missing = length - (view.shape[axis] as number);
  if (missing <= 0) return sliceAxis(view, axis, { stop: length });
  return concatenate([view, full(view.shape.with(axis, missing), 0, dtypeOf(view))], axis);
}

/** With jk = (j² + k² - (k - j)²) / 2, the transform is a convolution, which one of a convenient length can do. */
function bluestein(view: View, sign: Sign, tables: RootTables): View {
  const axis = view.shape.length - 1;
  const length = view.shape[axis] as number;
  const padded = 2 ** Math.ceil(Math.log2(2 * length - 1));
  const chirp = phases(dtypeOf(view), length, "(long)$i * $i", length, sign);
  const response = apply("conj", concatenate([resize(chirp, 0, padded - length + 1), slice(chirp, [":0:-1"])], 0));
  const spectrum = transform(resize(apply("multiply", view, chirp), axis, padded), axis, -1, tables);
  const convolved = transform(apply("multiply", spectrum, transform(response, 0, -1, tables)), axis, 1, tables);
  return divided(apply("multiply", resize(convolved, axis, length), chirp), padded);
}

function transform(view: View, axis: number, sign: Sign, tables: RootTables): View {
  const span = spanOf(view.shape, axis);
  const factors = factorize(span.length);
  if (!factors) return moveAxis(bluestein(moveAxis(view, axis, -1), sign, tables), -1, axis);
  if (factors.length === 0) return view;
  const [input, roots] = [dense(view), tables.get(dtypeOf(view), span.length, sign)];
  return passes(
    { ...span, factors, sign },
    { tables: [input, roots], outputs: [{ dtype: input.dtype, shape: view.shape }] },
  )[0];
}

function divided(view: View, divisor: number): View {
  return formula(dtypeOf(view), view.shape, "$0 / $1", [view, constant(realOf(dtypeOf(view)), divisor)]);
}

export interface FftOptions {
  /** The input is cut, or filled up with zeros, to this length. */
  n?: number;
  axis?: number;
}

export function fft(view: View, { n, axis: given = -1 }: FftOptions, inverse: boolean, tables: RootTables): View {
  const axis = toAxis(given, view.shape);
  const length = n === undefined ? (view.shape[axis] as number) : whole("n", n, 1);
  if (length === 0) throw new RangeError(`fft: axis ${axis} of shape ${showShape(view.shape)} has no elements`);
  const dtype = ["float16", "float32", "complex64"].includes(dtypeOf(view)) ? "complex64" : "complex128";
  const result = transform(resize(cast(view, dtype), axis, length), axis, inverse ? 1 : -1, tables);
  return inverse ? divided(result, length) : result;
}

export function fftfreq(count: number, spacing: number, floats: DType): View {
  const inputs = [constant("int32", whole("n", count, 1)), constant(floats, 1 / (count * finite("d", spacing)))];
  return formula(floats, [count], "($i < ($0 + 1) / 2 ? $i : $i - $0) * $1", inputs);
}
