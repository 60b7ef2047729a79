/** Turns the text of a field into numbers of an OpenCL type, and back. */
import type { TypedArray, TypedArrayConstructor } from "pagecl";

const ARRAYS: Record<string, TypedArrayConstructor> = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  long: BigInt64Array,
  ulong: BigUint64Array,
  half: Float16Array,
  float: Float32Array,
  double: Float64Array,
};

export type Value = number | bigint;

const isReal = (scalar: string) => ["half", "float", "double"].includes(scalar);

export function arrayKind(scalar: string): TypedArrayConstructor {
  const kind = Object.hasOwn(ARRAYS, scalar) && ARRAYS[scalar];
  if (!kind) throw new Error(`"${scalar}" is not one of ${Object.keys(ARRAYS).join(", ")}.`);
  return kind;
}

function parseValue(word: string, scalar: string): Value {
  if (isReal(scalar)) {
    const value = Number(word.replace(/^(-?[\d.]+(e[-+]?\d+)?)f$/i, "$1"));
    if (Number.isNaN(value) && word !== "NaN") throw new Error(`"${word}" is not a number.`);
    return value;
  }
  if (!/^(-?\d+|0x[\da-f]+)$/i.test(word)) throw new Error(`"${word}" is not a whole number.`);
  const bits = arrayKind(scalar).BYTES_PER_ELEMENT * 8;
  const value = BigInt(word);
  const wrapped = scalar.startsWith("u") ? BigInt.asUintN(bits, value) : BigInt.asIntN(bits, value);
  if (wrapped !== value) throw new Error(`${word} does not fit the type ${scalar}.`);
  return bits === 64 ? value : Number(value);
}

export function parseValues(text: string, scalar: string): Value[] {
  return (text.match(/[^\s,;()[\]]+/g) ?? []).map((word) => parseValue(word, scalar));
}

/** `text` is "index", "random", or numbers that repeat. */
export function filledArray(text: string, scalar: string, length: number): TypedArray {
  const kind = arrayKind(scalar);
  const convert = scalar.endsWith("long") ? BigInt : Number;
  const word = text.trim().toLowerCase();
  let at: (i: number) => Value = convert;
  if (word === "random") {
    at = () => (isReal(scalar) ? Math.random() : convert(Math.floor(Math.random() * 100)));
  } else if (word !== "index") {
    const values = parseValues(text, scalar);
    if (values.length > length) throw new Error(`${values.length} values do not fit in a length of ${length}.`);
    at = (i) => values[i % values.length] ?? convert(0);
  }
  const array = new kind(length);
  for (let i = 0; i < length; i++) array[i] = at(i);
  return array;
}

/** Floats print with only the digits that they hold. */
export function formatValue(value: Value, scalar: string): string {
  return String(scalar === "float" || scalar === "half" ? Number(Number(value).toPrecision(7)) : value);
}

/** Reals may differ in their last digits, which depend on the device's order of operations. */
export function isClose(actual: Value | undefined, expected: Value, scalar: string): boolean {
  if (Object.is(actual, expected) || actual === expected) return true;
  const tolerance = { half: 1e-2, float: 1e-5, double: 1e-12 }[scalar] ?? -1;
  return Math.abs(Number(actual) / Number(expected) - 1) <= tolerance;
}
