/** Gathering and scattering by arrays of indices. */
import { cType, storedType } from "../dtype.ts";
import { instantiate } from "../engine/device.ts";
import { forEachElement } from "../engine/each.ts";
import { constant, dense, dtypeOf, formula, type Node, ravel, reshape, task, type View } from "../graph.ts";
import addAtSource from "../kernels/add-at.cl";
import { broadcastShapes, broadcastTo, showShape, sizeOf, sliceAxis, spanOf, toAxis } from "../layout.ts";
import { oneOf, whole } from "../options.ts";
import { concatenate } from "./assemble.ts";
import { cast, fit, type Operand } from "./cast.ts";
import { checked } from "./checks.ts";
import { flatten, fromNested, type Nested, positions } from "./create.ts";
import { apply, codeFor, requireIntegers, where } from "./elementwise.ts";
import { max, min } from "./reduce.ts";
import { cumsum } from "./scan.ts";
import { search, sortingOrder } from "./sort.ts";

export type Indices = View | number | Nested<number>;
/** What an index outside the axis does. */
export type Mode = "raise" | "wrap" | "clip";

/** The indices as int32, from 0 to `length` - 1. Indices that come from the page are checked at once. */
function resolve(indices: Indices, length: number, mode: Mode): View {
  const verify = (...values: (number | bigint)[]): void => {
    const bad = values.find((index) => index < -length || index >= length);
    if (bad !== undefined) throw new RangeError(`index ${bad} is out of bounds for an axis of length ${length}`);
  };
  const raises = oneOf("mode", mode, ["raise", "wrap", "clip"]) === "raise";
  const isOnDevice = typeof indices === "object" && indices !== null && "node" in indices;
  if (!isOnDevice && raises) for (const index of flatten(indices).values) verify(whole("an index", index));
  const given = isOnDevice ? requireIntegers("indices", indices) : fromNested(indices, "int64");
  if (sizeOf(given.shape) === 0) return cast(given, "int32");
  if (length === 0) throw new RangeError("an axis of length 0 cannot be indexed");
  const wide = dtypeOf(given) === "uint64" ? given : cast(given, "int64");
  if (mode === "clip") return cast(apply("minimum", apply("maximum", wide, 0), length - 1), "int32");
  if (mode === "wrap") return cast(apply("remainder", wide, length), "int32");
  const wrapped = formula("int32", wide.shape, "$0 < 0 ? $0 + $1 : $0", [wide, constant("int32", length)]);
  return isOnDevice ? checked(wrapped, [min(given), max(given)], verify) : wrapped;
}

/** `flat` holds int32 indices that are known to lie in the table. */
function gather(table: Node, flat: View): View {
  const code = table.dtype === "float16" ? "vload_half($0, $1)" : "$1[$0]";
  return formula(table.dtype, flat.shape, code, [flat], { tables: [table] });
}

/** Element `i` of a result of shape [outer, count, inner] comes from row `picks[i]` of [outer, length, inner]. */
function gatherAlong(view: View, axis: number, picks: View, count: number): View {
  const { outer, length, inner } = spanOf(view.shape, axis);
  if (outer * inner === 1) return gather(dense(view), picks);
  const sizes = [count * inner, length, inner].map((size) => constant("int32", size));
  return gather(dense(view), formula("int32", picks.shape, "($i / $1 * $2 + $0) * $3 + $i % $3", [picks, ...sizes]));
}

export interface TakeOptions {
  /** Without an axis, the array is flattened. */
  axis?: number;
  mode?: Mode;
}

export function take(view: View, indices: Indices, { axis: given, mode = "raise" }: TakeOptions = {}): View {
  const source = given === undefined ? ravel(view) : view;
  const axis = toAxis(given ?? 0, source.shape);
  const { outer, length, inner } = spanOf(source.shape, axis);
  const picks = resolve(indices, length, mode);
  const count = sizeOf(picks.shape);
  const repeated = broadcastTo(reshape(picks, [count, 1]), [outer, count, inner]);
  return reshape(gatherAlong(source, axis, repeated, count), source.shape.toSpliced(axis, 1, ...picks.shape));
}

export function takeAlongAxis(view: View, indices: Indices, given: number): View {
  const axis = toAxis(given, view.shape);
  const length = view.shape[axis] as number;
  const picks = resolve(indices, length, "raise");
  const fitsAxis = (other: number, at: number): boolean =>
    at === axis || other === 1 || [1, other].includes(view.shape[at] as number);
  if (picks.shape.length !== view.shape.length || !picks.shape.every(fitsAxis)) {
    throw new RangeError(
      `takeAlongAxis: shapes ${showShape(view.shape)} and ${showShape(picks.shape)} differ beside axis ${axis}`,
    );
  }
  const shape = broadcastShapes("takeAlongAxis", [view.shape.with(axis, 1), picks.shape]);
  return gatherAlong(
    broadcastTo(view, shape.with(axis, length)),
    axis,
    broadcastTo(picks, shape),
    shape[axis] as number,
  );
}

/** The array with `values` at the flat `indices`. Of two for one place, the later wins, whatever the device's order. */
export function put(view: View, indices: Indices, values: Operand, mode: Mode = "raise"): View {
  const targets = resolve(indices, sizeOf(view.shape), mode);
  const table = dense(fit(values, dtypeOf(view), targets.shape));
  if (table.size === 0) return view;
  const winners = task("int32", view.shape, {
    inputs: [targets],
    run({ device, out, expression }) {
      out.fill(0xff);
      const macros = { OUT: "int", "WRITE(i, value)": "atomic_max(&out[value], i)" };
      return forEachElement(device, expression(targets), "int32", table.size, out, macros);
    },
  });
  return where(apply("less", winners, 0), view, gather(table, apply("maximum", winners, 0)));
}

/** The array with `values` added at the flat `indices`, in their order, so that floats sum as in NumPy. */
export function addAt(view: View, indices: Indices, values: Operand, mode: Mode = "raise"): View {
  const dtype = dtypeOf(view);
  const resolved = resolve(indices, sizeOf(view.shape), mode);
  const targets = ravel(resolved);
  const order = sortingOrder(targets);
  const sortedTargets = gather(dense(targets), order);
  const sortedValues = gather(dense(fit(values, dtype, resolved.shape)), order);
  const isHalf = dtype === "float16";
  const sum = codeFor("add", dtype)
    .code.replaceAll("$0", "sum")
    .replaceAll("$1", isHalf ? "vload_half(j, values)" : "values[j]");
  const macros = {
    T: cType(dtype),
    S: storedType(dtype),
    "ADD(sum, j)": isHalf ? `roundToHalf(${sum})` : sum,
    "NAME(f)": `f##_${dtype}`,
  };
  const inputs = [view, search(sortedTargets, positions(view.shape), "left"), constant("int32", sizeOf(targets.shape))];
  return formula(dtype, view.shape, `addRun_${dtype}($0, $i, $1, $2, $3, $4)`, inputs, {
    tables: [dense(sortedTargets), dense(sortedValues)],
    library: [instantiate(addAtSource, macros)],
  });
}

/** How many elements up to each one are not zero. */
export const runningCount = (mask: View): View => cumsum(cast(mask, "bool"), { dtype: "int32" });

/** The flat indices of the `count` elements that `running` has counted. */
export const countedPlaces = (running: View, count: number): View => search(running, positions([count]), "right");

export const pick = (view: View, places: View): View => gather(dense(view), places);

export function roll(view: View, shift: number, given: number | undefined): View {
  const source = given === undefined ? ravel(view) : view;
  const axis = toAxis(given ?? 0, source.shape);
  const length = source.shape[axis] || 1;
  const cut = (length - (whole("shift", shift) % length)) % length;
  const parts = [{ start: cut }, { stop: cut }].map((part) => sliceAxis(source, axis, part));
  return reshape(concatenate(parts, axis), view.shape);
}
