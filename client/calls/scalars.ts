/**
 * The one rule by which a JavaScript value becomes an element of a typed array, a kernel's argument or a struct's field.
 * A real is rounded to the type's precision, and any other change of the value is refused. This file imports nothing.
 */

/** The array for each scalar type of OpenCL C. */
export const SCALAR_ARRAYS: Readonly<Record<string, string>> = {
  char: "Int8Array",
  uchar: "Uint8Array",
  short: "Int16Array",
  ushort: "Uint16Array",
  int: "Int32Array",
  uint: "Uint32Array",
  long: "BigInt64Array",
  ulong: "BigUint64Array",
  half: "Float16Array",
  float: "Float32Array",
  double: "Float64Array",
};

export interface ScalarRule {
  /** The value as the type holds it, or `undefined` if it does not fit. */
  fit(value: unknown): number | bigint | undefined;
  /** What would have fitted in place of `value`, for an error's message. */
  wanted(value: unknown): string;
}

const isNumeric = (value: unknown): boolean =>
  typeof value === "number" || typeof value === "bigint" || typeof value === "boolean";

function realRule(name: string, round: (value: number) => number): ScalarRule {
  return {
    fit(value) {
      if (!isNumeric(value)) return undefined;
      const near = round(Number(value));
      return Number.isFinite(near) || (typeof value === "number" && !Number.isFinite(value)) ? near : undefined;
    },
    wanted: (value) => (isNumeric(value) ? `a number within the range of ${name}` : "a number"),
  };
}

/** The least and the greatest integer of that many bits. */
export function integerRange(bits: number, isSigned: boolean): [bigint, bigint] {
  const span = 1n << BigInt(bits);
  return isSigned ? [-span / 2n, span / 2n - 1n] : [0n, span - 1n];
}

/** A number beyond 2^53 is refused, since JavaScript may have rounded it already. */
function integerRule(bits: number, isSigned: boolean): ScalarRule {
  const [least, most] = integerRange(bits, isSigned);
  const [low, high] = [Number(least), Number(most)];
  const hold: (value: number | bigint) => number | bigint = bits === 64 ? BigInt : Number;
  return {
    fit(given) {
      const value = typeof given === "boolean" ? Number(given) : given;
      if (typeof value === "bigint") return value >= least && value <= most ? hold(value) : undefined;
      const fits = typeof value === "number" && Number.isSafeInteger(value) && value >= low && value <= high;
      return fits ? hold(value) : undefined;
    },
    wanted: () => `an integer from ${least} to ${most}${bits === 64 ? " (a BigInt beyond 2^53)" : ""}`,
  };
}

const RULES: Record<string, ScalarRule> = {
  Int8Array: integerRule(8, true),
  Uint8Array: integerRule(8, false),
  Uint8ClampedArray: integerRule(8, false),
  Int16Array: integerRule(16, true),
  Uint16Array: integerRule(16, false),
  Int32Array: integerRule(32, true),
  Uint32Array: integerRule(32, false),
  BigInt64Array: integerRule(64, true),
  BigUint64Array: integerRule(64, false),
  Float16Array: realRule("half", (value) => Math.f16round(value)),
  Float32Array: realRule("float", Math.fround),
  Float64Array: realRule("double", Number),
};

/** `name` is that of a scalar type of OpenCL C, or of a typed array. */
export function scalarRule(name: string): ScalarRule {
  return RULES[SCALAR_ARRAYS[name] ?? name] as ScalarRule;
}
