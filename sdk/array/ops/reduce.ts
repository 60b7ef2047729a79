/** Reductions along any axes. The element-wise work before one is fused into its first pass. */
import { bytesOf, cType, type DType, isInexact, kindOf, limitsOf, realOf } from "../dtype.ts";
import { ceilDivide, type Device, define, instantiate, type Macros } from "../engine/device.ts";
import { storeMacro } from "../engine/expression.ts";
import type { Memory } from "../engine/job.ts";
import { dtypeOf, formula, type View } from "../graph.ts";
import extremeSource from "../kernels/extreme.cl";
import reduceSource from "../kernels/reduce.cl";
import { axesOf, type Shape, type Span, showShape, sizeOf, toAxes, transpose } from "../layout.ts";
import { operation } from "../operation.ts";
import { cast } from "./cast.ts";
import { apply, codeFor, type FunctionName, onNames, requireOrdered } from "./elementwise.ts";

/** An associative operation, in OpenCL C. */
export interface Monoid {
  type: string;
  bytes: number;
  neutral: string;
  /** An expression that combines the accumulators `a` and `b`. */
  combine: string;
  library?: readonly string[];
}

interface Reducer extends Monoid {
  dtype: DType;
  /** The macros of reduce.cl that keep running results, where those are not accumulators. */
  sums?: Macros;
  /** Makes the result of the accumulator `a`. */
  result?: string;
}

export interface ReduceOptions {
  axis?: number | Shape;
  keepdims?: boolean;
}

/**
 * The running results that a CPU's work-item keeps along a row and across columns, and the most elements that each one
 * gets. Short runs also keep the error small.
 */
const CPU = { lanes: 64, columns: 1024, run: 128 };
/** The loads that a GPU's work-item has in flight, and the fewest and the most elements that it should take. */
const GPU = { loads: 8, least: 16, run: 64 };
const WARP = 32;

/** Defines `ACC`, `NEUTRAL` and `combine`. `fused` is text that may hold the library already. */
export function monoidSource({ type, neutral, combine, library = [] }: Monoid, fused = ""): string {
  const definitions = library.filter((text) => !fused.includes(text)).join("\n");
  const macros = define({ ACC: type, NEUTRAL: `((${type})(${neutral}))` });
  return `${fused}${definitions}\n${macros}INLINE ACC combine(ACC a, ACC b) { return ${combine}; }\n`;
}

export function monoidOf(name: FunctionName, dtype: DType, neutral: string): Monoid {
  const code = codeFor(name, dtype);
  const bytes = dtype === "float16" ? 4 : bytesOf(dtype);
  return { type: cType(dtype), bytes, neutral, combine: onNames(code), library: code.library };
}

export const oneOfType = (dtype: DType): string => (kindOf(dtype) === "c" ? `(${cType(dtype)})(1, 0)` : "1");

const powerOfTwoAbove = (count: number): number => 2 ** Math.ceil(Math.log2(Math.max(1, count)));

/** `share` is the kernel's last size: the rows of a CPU's work-item, or the lanes of a GPU's output. */
function divideWork({ style, group }: Device, { outer, length, inner }: Span) {
  if (style === "cpu") {
    const chunk = inner === 1 ? CPU.lanes * CPU.run : CPU.run;
    const parts = Math.max(1, ceilDivide(length, chunk));
    const share = ceilDivide(CPU.lanes * CPU.run, Math.max(1, Math.min(length, chunk) * inner));
    const groups = ceilDivide(outer, share) * parts * ceilDivide(inner, CPU.columns);
    return { share, chunk, parts, local: 1, groups };
  }
  const share = Math.min(powerOfTwoAbove(length / GPU.least), group / Math.min(WARP, powerOfTwoAbove(inner)));
  const chunk = share * GPU.run;
  const parts = Math.max(1, ceilDivide(length, chunk));
  return { share, chunk, parts, local: group, groups: parts * ceilDivide(outer * inner, group / share) };
}

const ACCUMULATORS: Macros = {
  ELEMENT: "ACC",
  "SUMS(count)": "ACC sums[count]",
  "START(j)": "sums[j] = NEUTRAL",
  "ADD(j, value, r)": "sums[j] = combine(sums[j], value)",
  "SUM(j)": "sums[j]",
};

/** `groups` has how many of the input's axes come before the reduced ones, are reduced, and come after. */
const passes = operation("reduce", (job, { reducer, groups }: { reducer: Reducer; groups: number[] }) => {
  const expression = job.expression(0, { groups });
  const [outer, length, inner] = expression.lengths as [number, number, number];
  const sizes = {
    LANES: CPU.lanes,
    COLUMNS: CPU.columns,
    LOADS: GPU.loads,
    ALONG_ROWS: Number(job.device.style === "cpu" && inner === 1),
  };
  const { first, later } = job.kernels<"first" | "later">(
    monoidSource(reducer, expression.source) +
      define({ ...storeMacro(reducer.dtype), ...sizes, "RESULT(a)": reducer.result ?? "(a)" }) +
      instantiate(reduceSource, {
        ...(reducer.sums ?? ACCUMULATORS),
        KERNEL: "first",
        SOURCE: "PARAMETERS",
        "LOAD(row, r, column)": "element(row, r, column ARGUMENTS)",
      }) +
      instantiate(reduceSource, {
        ...ACCUMULATORS,
        KERNEL: "later",
        SOURCE: ", global const ACC* restrict in",
        "LOAD(row, r, column)": "in[((row) * length + (r)) * inner + (column)]",
      }),
  );
  let remaining = length;
  let previous: Memory | null = null;
  do {
    const { share, chunk, parts, local, groups } = divideWork(job.device, { outer, length: remaining, inner });
    const partial = parts > 1 ? job.scratch(outer * inner * parts * reducer.bytes) : null;
    const values = [
      outer * inner,
      remaining,
      inner,
      parts,
      chunk,
      share,
      ...(previous ? [previous] : expression.values),
    ];
    job.launch(previous ? later : first, groups * local, local, ...job.outputs, partial, ...values);
    [previous, remaining] = [partial, parts];
  } while (previous);
});

const reducedAxes = ({ shape }: View, { axis }: ReduceOptions): number[] =>
  axis === undefined ? axesOf(shape) : toAxes(axis, shape).sort((a, b) => a - b);

const reducedCount = (view: View, options: ReduceOptions): number =>
  sizeOf(reducedAxes(view, options).map((axis) => view.shape[axis] as number));

export function reduce(view: View, reducer: Reducer, options: ReduceOptions): View {
  const axes = reducedAxes(view, options);
  const others = axesOf(view.shape).filter((axis) => !axes.includes(axis));
  // The axes are gathered where the last of them stands, which moves nothing if they are adjacent.
  // But if the elements lie side by side along a kept axis, that one is walked through innermost.
  const isAdjacent = (axis: number): boolean => view.strides[axis] === 1 && (view.shape[axis] as number) > 1;
  const start = others.filter(
    (axis) => axis < (axes.at(-1) ?? Infinity) && !others.some((each) => each <= axis && isAdjacent(each)),
  ).length;
  const input = transpose(view, others.toSpliced(start, 0, ...axes));
  const groups = [start, axes.length, others.length - start];
  const shape = view.shape.flatMap((length, axis) => (!axes.includes(axis) ? [length] : options.keepdims ? [1] : []));
  return passes({ reducer, groups }, { inputs: [input], outputs: [{ dtype: reducer.dtype, shape }] })[0];
}

/** NumPy adds and multiplies small integers as 64-bit ones. */
export const totalType = (dtype: DType): DType =>
  isInexact(dtype) ? dtype : kindOf(dtype) === "u" ? "uint64" : "int64";

export type TotalOptions = ReduceOptions & { dtype?: DType };

export function sum(view: View, { dtype = totalType(dtypeOf(view)), ...options }: TotalOptions = {}): View {
  return reduce(cast(view, dtype), { ...monoidOf("add", dtype, "0"), dtype }, options);
}

export function prod(view: View, { dtype = totalType(dtypeOf(view)), ...options }: TotalOptions = {}): View {
  return reduce(cast(view, dtype), { ...monoidOf("multiply", dtype, oneOfType(dtype)), dtype }, options);
}

export const any = (view: View, options: ReduceOptions = {}): View => sum(view, { ...options, dtype: "bool" });
export const all = (view: View, options: ReduceOptions = {}): View => prod(view, { ...options, dtype: "bool" });
export const countNonzero = (view: View, options: ReduceOptions = {}): View => sum(cast(view, "bool"), options);

/** The starting value of a minimum or a maximum, which every element beats or equals. An empty reduction fails. */
function worstValue(call: string, view: View, options: ReduceOptions, isMax: boolean): string {
  const dtype = requireOrdered(call, view);
  if (reducedCount(view, options) === 0)
    throw new RangeError(`${call}: shape ${showShape(view.shape)} has no elements to choose from`);
  if (isInexact(dtype)) return isMax ? "-INFINITY" : "INFINITY";
  return `0x${BigInt.asUintN(64, limitsOf(dtype)[isMax ? 0 : 1]).toString(16)}ul`;
}

function extreme(call: "min" | "max", view: View, options: ReduceOptions): View {
  const neutral = worstValue(call, view, options, call === "max");
  return reduce(view, { ...monoidOf(`${call}imum`, dtypeOf(view), neutral), dtype: dtypeOf(view) }, options);
}

function placeOfExtreme(call: "argmin" | "argmax", view: View, options: ReduceOptions): View {
  const T = cType(dtypeOf(view));
  const worst = `(${T})${worstValue(call, view, options, call === "argmax")}`;
  const reducer: Reducer = {
    dtype: "int64",
    type: "struct Extreme",
    bytes: bytesOf(dtypeOf(view)) === 8 ? 16 : 8,
    neutral: `extreme(${worst}, INT_MAX)`,
    combine: "moreExtreme(a, b)",
    // Values and places that are kept apart can be vectorized. If no element beats the worst value, the first is as good.
    sums: {
      ELEMENT: T,
      "SUMS(count)": `${T} values[count]; int places[count]`,
      "START(j)": `values[j] = ${worst}, places[j] = 0`,
      "ADD(j, value, r)": "challenge(values + (j), places + (j), value, r)",
      "SUM(j)": "extreme(values[j], places[j])",
    },
    result: "(a).index",
    library: [instantiate(extremeSource, { T, BEATS: call === "argmax" ? ">" : "<" })],
  };
  return reduce(view, reducer, options);
}

export const min = (view: View, options: ReduceOptions = {}): View => extreme("min", view, options);
export const max = (view: View, options: ReduceOptions = {}): View => extreme("max", view, options);
export const argmin = (view: View, options: ReduceOptions = {}): View => placeOfExtreme("argmin", view, options);
export const argmax = (view: View, options: ReduceOptions = {}): View => placeOfExtreme("argmax", view, options);

const meanType = (view: View): DType => (isInexact(dtypeOf(view)) ? dtypeOf(view) : "float64");
const workingType = (dtype: DType): DType => (dtype === "float16" ? "float32" : dtype);

export function mean(view: View, options: ReduceOptions = {}): View {
  const dtype = meanType(view);
  return cast(
    apply("divide", sum(view, { ...options, dtype: workingType(dtype) }), reducedCount(view, options)),
    dtype,
  );
}

export type SpreadOptions = ReduceOptions & { ddof?: number };

/** Two passes: the mean of the squares less the square of the mean would cancel. */
function workingVariance(view: View, { ddof = 0, ...options }: SpreadOptions): View {
  const dtype = workingType(meanType(view));
  const deviation = apply("subtract", cast(view, dtype), mean(cast(view, dtype), { ...options, keepdims: true }));
  const code = kindOf(dtype) === "c" ? "$0.x * $0.x + $0.y * $0.y" : "$0 * $0";
  const squares = formula(realOf(dtype), view.shape, code, [deviation]);
  return apply("divide", sum(squares, options), Math.max(0, reducedCount(view, options) - ddof));
}

export function variance(view: View, options: SpreadOptions = {}): View {
  return cast(workingVariance(view, options), realOf(meanType(view)));
}

export function std(view: View, options: SpreadOptions = {}): View {
  return cast(apply("sqrt", workingVariance(view, options)), realOf(meanType(view)));
}
