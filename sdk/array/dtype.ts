/** The element types, and NumPy's rules for the type of a result. */
import { integerRange } from "../../client/calls/scalars.ts";
import type { TypedArrayConstructor } from "../core/index.ts";

/** `kind` is NumPy's letter. `c` is the OpenCL C type that a value is computed in. */
export const DTYPES = {
  bool: { kind: "b", bytes: 1, c: "uchar", array: "Uint8Array" },
  int8: { kind: "i", bytes: 1, c: "char", array: "Int8Array" },
  int16: { kind: "i", bytes: 2, c: "short", array: "Int16Array" },
  int32: { kind: "i", bytes: 4, c: "int", array: "Int32Array" },
  int64: { kind: "i", bytes: 8, c: "long", array: "BigInt64Array" },
  uint8: { kind: "u", bytes: 1, c: "uchar", array: "Uint8Array" },
  uint16: { kind: "u", bytes: 2, c: "ushort", array: "Uint16Array" },
  uint32: { kind: "u", bytes: 4, c: "uint", array: "Uint32Array" },
  uint64: { kind: "u", bytes: 8, c: "ulong", array: "BigUint64Array" },
  float16: { kind: "f", bytes: 2, c: "float", array: "Float16Array" },
  float32: { kind: "f", bytes: 4, c: "float", array: "Float32Array" },
  float64: { kind: "f", bytes: 8, c: "double", array: "Float64Array" },
  complex64: { kind: "c", bytes: 8, c: "float2", array: "Float32Array" },
  complex128: { kind: "c", bytes: 16, c: "double2", array: "Float64Array" },
} as const;

export type DType = keyof typeof DTYPES;
export type Kind = (typeof DTYPES)[DType]["kind"];

export interface Complex {
  re: number;
  im: number;
}
export type Scalar = number | bigint | boolean | Complex;

export const kindOf = (dtype: DType): Kind => DTYPES[dtype].kind;
export const bytesOf = (dtype: DType): number => DTYPES[dtype].bytes;
export const cType = (dtype: DType): string => DTYPES[dtype].c;
/** The type that a pointer to the elements has. */
export const storedType = (dtype: DType): string => (dtype === "float16" ? "half" : cType(dtype));
export const isInteger = (dtype: DType): boolean => "iu".includes(kindOf(dtype));
export const isInexact = (dtype: DType): boolean => "fc".includes(kindOf(dtype));
export const arrayKind = (dtype: DType): TypedArrayConstructor => globalThis[DTYPES[dtype].array];

export function requireDType(dtype: unknown): DType {
  if (typeof dtype === "string" && Object.hasOwn(DTYPES, dtype)) return dtype as DType;
  throw new TypeError(`dtype must be one of ${Object.keys(DTYPES).join(", ")}, not ${String(dtype)}`);
}

export function realOf(dtype: DType): DType {
  return dtype === "complex64" ? "float32" : dtype === "complex128" ? "float64" : dtype;
}

/** The smallest float or complex type that NumPy takes to hold every value of `dtype`. */
export function inexactOf(dtype: DType): DType {
  return isInexact(dtype) ? dtype : (`float${Math.min(64, bytesOf(dtype) * 16)}` as DType);
}

export function promote(a: DType, b: DType): DType {
  if (a === b || b === "bool") return a;
  if (a === "bool") return b;
  if (isInteger(a) && isInteger(b)) {
    if (kindOf(a) === kindOf(b)) return bytesOf(a) > bytesOf(b) ? a : b;
    const [signed, unsigned] = kindOf(a) === "i" ? [a, b] : [b, a];
    const bytes = Math.max(bytesOf(signed), 2 * bytesOf(unsigned));
    return bytes > 8 ? "float64" : (`int${bytes * 8}` as DType);
  }
  const bits = 8 * Math.max(bytesOf(realOf(inexactOf(a))), bytesOf(realOf(inexactOf(b))));
  return (kindOf(a) === "c" || kindOf(b) === "c" ? `complex${2 * bits}` : `float${bits}`) as DType;
}

export function isScalar(value: unknown): value is Scalar {
  if (typeof value !== "object") return ["number", "bigint", "boolean"].includes(typeof value);
  return typeof (value as Complex | null)?.re === "number" && typeof (value as Complex).im === "number";
}

/** The type of a JavaScript value on its own. */
export function scalarType(value: Scalar): DType {
  if (typeof value === "object") return "complex128";
  return typeof value === "boolean" ? "bool" : typeof value === "bigint" ? "int64" : "float64";
}

/** As in NumPy 2, a scalar takes the array's type unless it is of a higher kind. A whole number counts as an integer. */
export function promoteWithScalar(dtype: DType, value: Scalar): DType {
  if (typeof value === "boolean") return dtype;
  if (typeof value === "object") return isInexact(dtype) ? promote(dtype, "complex64") : "complex128";
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return dtype === "bool" ? "int64" : dtype;
  return isInexact(dtype) ? dtype : "float64";
}

/** The least and the greatest value of an integer type. */
export function limitsOf(dtype: DType): [bigint, bigint] {
  return integerRange(8 * bytesOf(dtype), kindOf(dtype) === "i");
}

export function holds(dtype: DType, value: Scalar): boolean {
  if (typeof value === "object") return kindOf(dtype) === "c";
  if (!isInteger(dtype) || typeof value === "boolean") return true;
  const [least, most] = limitsOf(dtype);
  return (typeof value === "bigint" || Number.isInteger(value)) && value >= least && value <= most;
}

export type Encoded = number | bigint | [number, number];

/** The value as a kernel argument or a typed array takes it. Floats are rounded; an integer must fit. */
export function encode(dtype: DType, value: Scalar): Encoded {
  if (!holds(dtype, value)) {
    throw new RangeError(`${typeof value === "object" ? "a complex number" : value} does not fit in ${dtype}`);
  }
  if (dtype === "bool") return Number(Number(value) !== 0);
  if (isInteger(dtype)) return bytesOf(dtype) === 8 ? BigInt(value as number) : Number(value);
  const round = dtype === "float16" ? Math.f16round : realOf(dtype) === "float32" ? Math.fround : Number;
  if (typeof value === "object") return [round(value.re), round(value.im)];
  return kindOf(dtype) === "c" ? [round(Number(value)), 0] : round(Number(value));
}
