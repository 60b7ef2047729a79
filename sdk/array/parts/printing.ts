/** An array's text, as NumPy's `array2string` writes it. This part is fetched at its first use. */
import { formatValue, SCALARS, type Scalar, type Value } from "../../data/scalars.ts";
import { bytesOf, type DType, kindOf, realOf } from "../dtype.ts";

export interface TextOptions {
  /** The most digits after the point, 8 by default. */
  precision?: number;
  /** Writes small numbers as 0, where they would otherwise make all get exponents. */
  suppressSmall?: boolean;
  separator?: string;
  maxLineWidth?: number;
}

/** What is shown of an array. An axis that `isCut` has lost its middle. */
export interface Shown {
  values: ArrayLike<Value>;
  dtype: DType;
  shape: readonly number[];
  isCut: readonly boolean[];
}

const widest = (words: string[]): number => words.reduce((most, word) => Math.max(most, word.length), 0);

/** A size with `digits` after the point. JavaScript rounds a value that lies just halfway up, and NumPy to the even digit. */
function rounded(size: number, digits: number, hasExponent: boolean) {
  const write = (value: number): string => (hasExponent ? value.toExponential(digits) : value.toFixed(digits));
  const isHalfway = /50{30,}e/.test(size.toExponential(60)) && /[13579](e|$)/.test(write(size));
  const text = write(isHalfway ? size * (1 - Number.EPSILON) : size);
  const [, whole = "", fraction = "", exponent = ""] = /^(\d+)\.?(\d*?)0*(?:e(.*))?$/.exec(text) ?? [];
  return { whole, fraction, exponent };
}

/** How many digits after the point tell a size from its neighbours in its type. */
function neededDigits(size: number, dtype: DType, hasExponent: boolean): number {
  const scalar = SCALARS.find(({ kind, bytes }) => kind === "f" && bytes === bytesOf(dtype)) as Scalar;
  const [mantissa = "", power] = Number(formatValue(scalar, size)).toExponential().split("e");
  return Math.max(0, mantissa.slice(2).length - (hasExponent ? 0 : Number(power)));
}

/** Floats with their points lined up. `plus` is what stands before those that are not negative. */
function floatWords(
  values: number[],
  dtype: DType,
  { precision = 8, suppressSmall }: TextOptions,
  plus = "",
): string[] {
  const sizes = values.map((value) => (Number.isFinite(value) ? Math.abs(value) : 0));
  const least = sizes.reduce((a, b) => Math.min(a, b || Infinity), Infinity);
  const most = sizes.reduce((a, b) => Math.max(a, b), 0);
  const hasExponents = most >= 1e8 || (!suppressSmall && (least < 1e-4 || most / least > 1000));
  const shortest = sizes.map((size) =>
    rounded(size, Math.min(precision, neededDigits(size, dtype, hasExponents)), hasExponents),
  );
  const places = widest(shortest.map(({ fraction }) => fraction));
  const parts = hasExponents ? sizes.map((size) => rounded(size, places, true)) : shortest;
  const exponentDigits = Math.max(2, widest(parts.map(({ exponent }) => exponent)) - 1);
  const words = parts.map(({ whole, fraction, exponent }, index) => {
    const value = values[index] as number;
    const sign = value < 0 || Object.is(value, -0) ? "-" : plus;
    if (!Number.isFinite(value)) return sign + (Number.isNaN(value) ? "nan" : "inf");
    if (!hasExponents) return `${sign}${whole}.${fraction.padEnd(places)}`;
    return `${sign}${whole}.${fraction.padEnd(places, "0")}e${exponent[0]}${exponent.slice(1).padStart(exponentDigits, "0")}`;
  });
  const width = widest(words);
  return words.map((word) => word.padStart(width));
}

function wordsOf({ values: given, dtype, shape }: Shown, options: TextOptions): string[] {
  const values = Array.from(given);
  if (dtype === "bool") return values.map((value) => (value ? "True" : "False").padStart(shape.length > 0 ? 5 : 0));
  if (kindOf(dtype) === "f") return floatWords(values as number[], dtype, options);
  if (kindOf(dtype) === "c") {
    const part = (which: number) => (values as number[]).filter((_, index) => index % 2 === which);
    const imaginary = floatWords(part(1), realOf(dtype), options, "+");
    return floatWords(part(0), realOf(dtype), options).map(
      (real, index) => real + imaginary[index]?.replace(/ *$/, "j$&"),
    );
  }
  const width = widest(values.map(String));
  return values.map((value) => String(value).padStart(width));
}

function wrapped(words: string[], separator: string, indent: string, width: number): string {
  const lines = [indent];
  for (const [index, word] of words.entries()) {
    const line = lines.pop() as string;
    const breaks = line.length + word.length > width && line !== indent;
    const added = index < words.length - 1 ? word + separator : word;
    lines.push(...(breaks ? [line.trimEnd(), indent + added] : [line + added]));
  }
  return lines.join("\n").slice(indent.length);
}

export function textOf(shown: Shown, options: TextOptions): string {
  const { shape, isCut } = shown;
  const { separator = " ", maxLineWidth = 75 } = options;
  if (shape.includes(0)) return "[]";
  const words = wordsOf(shown, options);
  let next = 0;
  function block(axis: number): string {
    if (axis === shape.length) return words[next++] as string;
    const parts = Array.from({ length: shape[axis] as number }, () => block(axis + 1));
    if (isCut[axis]) parts.splice(parts.length / 2, 0, "...");
    const indent = " ".repeat(axis + 1);
    const inner = shape.length - 1 - axis;
    if (inner > 0) return `[${parts.join(separator.trimEnd() + "\n".repeat(inner) + indent)}]`;
    return `[${wrapped(parts, separator, indent, maxLineWidth - axis - Math.max(1, separator.trimEnd().length))}]`;
  }
  return block(0);
}
