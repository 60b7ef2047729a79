/** Arrays from the page's data, and from rules. */
import type { TypedArray } from "../../core/index.ts";
import {
  arrayKind,
  cType,
  DTYPES,
  type DType,
  encode,
  isInexact,
  isScalar,
  kindOf,
  promote,
  realOf,
  type Scalar,
  scalarType,
} from "../dtype.ts";
import { constant, copy, formula, task, type View } from "../graph.ts";
import { requireWithinLimits, type Shape, showShape } from "../layout.ts";
import { describe, finite, whole } from "../options.ts";
import { cast, fit } from "./cast.ts";
import { where } from "./elementwise.ts";

export type Nested<Value = Scalar> = readonly (Value | Nested<Value>)[];

/** Smaller data stays in the page too, and is sent again if its buffer has been reused. */
const SENT_ONCE_BYTES = 4096;

export function dtypeOfValues(values: TypedArray): DType {
  const name = values[Symbol.toStringTag].replace("Clamped", "");
  return (Object.keys(DTYPES) as DType[]).find((dtype) => dtype !== "bool" && DTYPES[dtype].array === name) as DType;
}

/** Takes `bytes` over. */
function upload(bytes: Uint8Array, dtype: DType, shape: Shape): View {
  return task(dtype, shape, { runsOnce: bytes.length >= SENT_ONCE_BYTES, run: ({ out }) => out.write(bytes) });
}

/** For a complex `dtype` of their precision, the values are pairs, as `read()` gives them. */
export function fromTyped(values: TypedArray, dtype: DType = dtypeOfValues(values)): View {
  const own = dtypeOfValues(values);
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength).slice();
  if (kindOf(dtype) !== "c") return cast(upload(bytes, own, [values.length]), dtype);
  if (own !== realOf(dtype) || values.length % 2 !== 0) {
    const given = `${values.length} values in ${describe(values)}`;
    throw new TypeError(
      `${dtype} is made from pairs in a ${DTYPES[dtype].array}, not from ${given}; for real values, use astype`,
    );
  }
  return upload(bytes, dtype, [values.length / 2]);
}

export function flatten(data: Scalar | Nested): { shape: Shape; values: Scalar[] } {
  const shape: number[] = [];
  for (let first: unknown = data; Array.isArray(first); first = first[0]) {
    shape.push(first.length);
    requireWithinLimits(shape);
  }
  const values: Scalar[] = [];
  const visit = (part: unknown, depth: number): void => {
    if (!Array.isArray(part) && !isScalar(part))
      throw new TypeError(`an array holds numbers or booleans, not ${describe(part)}`);
    if (Array.isArray(part) ? part.length !== shape[depth] : depth < shape.length) {
      const found = Array.isArray(part) ? [part.length] : [];
      throw new RangeError(
        `the rows are uneven: one has shape ${showShape(shape.slice(depth))}, and another ${showShape(found)}`,
      );
    }
    if (Array.isArray(part)) for (const each of part) visit(each, depth + 1);
    else values.push(part as Scalar);
  };
  visit(data, 0);
  return { shape, values };
}

export function fromNested(data: Scalar | Nested, wanted?: DType): View {
  const { shape, values } = flatten(data);
  const dtype = wanted ?? (values.length === 0 ? "float64" : values.map(scalarType).reduce(promote));
  const typed = new (arrayKind(dtype) as Float64ArrayConstructor)(
    values.flatMap((value) => encode(dtype, value)) as number[],
  );
  return upload(new Uint8Array(typed.buffer), dtype, shape);
}

export const full = (shape: Shape, value: Scalar, dtype: DType): View => copy(fit(value, dtype, shape));

/** Each element's own flat index. */
export const positions = (shape: Shape): View => formula("int32", shape, "$i", []);

/** `start + i × step`, computed in the type `wide`. */
function progression(count: number, start: number, step: number, wide: DType): View {
  return formula(wide, [count], `$0 + (${cType(wide)})$i * $1`, [constant(wide, start), constant(wide, step)]);
}

/** `floats` is the widest float type of the device. */
export function arange(start: number, stop: number, step: number, dtype: DType, floats: DType): View {
  if (finite("step", step) === 0) throw new RangeError("arange: step cannot be 0");
  const count = Math.max(0, Math.ceil((finite("stop", stop) - finite("start", start)) / step));
  if (isInexact(dtype)) return cast(progression(count, start, step, floats), dtype);
  if (count > 0) for (const end of [start, start + (count - 1) * step]) encode(dtype, end);
  return cast(progression(count, start, step, "int64"), dtype);
}

export function linspace(start: number, stop: number, count: number, endpoint: boolean, floats: DType): View {
  const intervals = Math.max(1, whole("count", count, 0) - Number(endpoint));
  const values = progression(count, start, (finite("stop", stop) - finite("start", start)) / intervals, floats);
  const last = constant("int32", endpoint && count > 1 ? count - 1 : -1);
  return where(formula("bool", [count], "$i == $0", [last]), stop, values);
}

export function eye(n: number, dtype: DType): View {
  return cast(formula("bool", [n, n], "$i / $0 == $i % $0", [constant("int32", n)]), dtype);
}
