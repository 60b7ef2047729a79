/** OpenCL's scalar types: how a value is stored, read from text and printed. */
import { type ScalarRule, scalarRule } from "../../client/calls/scalars.ts";

export type Value = number | bigint;

export interface Scalar {
  name: string;
  bytes: number;
  /** NumPy's letter: signed, unsigned or floating. */
  kind: "i" | "u" | "f";
  rule: ScalarRule;
  get(view: DataView, offset: number, littleEndian: boolean): Value;
  set(view: DataView, offset: number, value: Value): void;
}

function scalar(name: string, kind: Scalar["kind"], bytes: number): Scalar {
  const family = { i: "Int", u: "Uint", f: "Float" }[kind];
  // Each is called only with the kind of value that its own type takes.
  const type = `${kind !== "f" && bytes === 8 ? "Big" : ""}${family}${bytes * 8}` as "Int32";
  const [get, set] = [DataView.prototype[`get${type}`], DataView.prototype[`set${type}`]];
  return {
    name,
    kind,
    bytes,
    rule: scalarRule(name),
    get: (view, offset, littleEndian) => get.call(view, offset, littleEndian),
    set: (view, offset, value) => set.call(view, offset, value as number, true),
  };
}

export const SCALARS: readonly Scalar[] = [
  ...["char", "short", "int", "long"].flatMap((name, i) => [
    scalar(name, "i", 2 ** i),
    scalar(`u${name}`, "u", 2 ** i),
  ]),
  ...["half", "float", "double"].map((name, i) => scalar(name, "f", 2 ** (i + 1))),
];

export function scalarNamed(name: string): Scalar {
  const found = SCALARS.find((known) => known.name === name);
  if (!found) throw new Error(`"${name}" is not one of OpenCL's scalar types.`);
  return found;
}

/** The value as the type holds it. Reals are rounded; anything else that would change is refused. */
export function fit({ name, rule }: Scalar, value: Value): Value {
  const held = rule.fit(value);
  if (held !== undefined) return held;
  if (Number.isNaN(value)) throw new Error(`the value is missing or NaN, which the type ${name} cannot hold.`);
  if (typeof value === "number" && Number.isInteger(value) && rule.fit(BigInt(value)) !== undefined) {
    throw new Error(`${value} may have been rounded, since it is past 2^53. Write out all of its digits.`);
  }
  throw new Error(`${value} does not fit the type ${name}, which takes ${rule.wanted(value)}.`);
}

/** A number as C, Python or a spreadsheet writes it. An integer that a double cannot hold is a BigInt. */
export function parseNumber(text: string): Value | undefined {
  const [, sign = "", digits = ""] = /^([-+−]?)(.*)$/s.exec(text.trim().toLowerCase()) ?? [];
  const isNegative = sign !== "" && sign !== "+";
  const integer = /^(\d+|0x[\da-f]+)(u?l{0,2}|\.0*)$/.exec(digits)?.[1];
  let value: Value;
  if (integer) value = Number.isSafeInteger(Number(integer)) ? Number(integer) : BigInt(integer);
  else if (/^(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?f?$/.test(digits)) value = Number.parseFloat(digits);
  else if (/^inf(inity)?$/.test(digits)) value = Infinity;
  else if (digits === "nan") value = NaN;
  else return undefined;
  return isNegative ? -value : value;
}

/** A real prints with the fewest digits that read back as the same value of its type. */
export function formatValue(type: Scalar, value: Value): string {
  if (typeof value === "bigint" || type.kind !== "f" || !Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? "-0" : "0";
  if (type.bytes === 8) return String(value);
  for (let digits = 1; ; digits++) {
    const shortest = Number(value.toPrecision(digits));
    if (type.rule.fit(shortest) !== value) continue;
    // Written in full, zeros would stand where the value has other digits.
    return shortest !== value && Math.abs(shortest) >= 10 ** digits ? shortest.toExponential() : String(shortest);
  }
}
