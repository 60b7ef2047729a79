/** Checks on what callers pass. */
import type { TypedArray } from "../core/index.ts";

export const isTypedArray = (value: unknown): value is TypedArray =>
  ArrayBuffer.isView(value) && "BYTES_PER_ELEMENT" in value;

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (value instanceof Promise) return "a Promise; await it first";
  if (Array.isArray(value)) return "a JavaScript array";
  return typeof value === "object" && value !== null ? `a ${value.constructor?.name ?? "plain object"}` : String(value);
}

/** An option that is misspelt, or given by position as in Python, would otherwise be ignored. */
export function known<Options extends object>(
  call: string,
  options: Options,
  ...names: (keyof Options & string)[]
): Options {
  const refuse = (given: string): never => {
    throw new TypeError(`${call} takes the options { ${names.join(", ")} }, not ${given}`);
  };
  if (Object.prototype.toString.call(options) !== "[object Object]") refuse(describe(options));
  for (const name of Object.keys(options)) if (!(names as string[]).includes(name)) refuse(`{ ${name} }`);
  return options;
}

export function oneOf<Word extends string>(name: string, value: Word, words: readonly Word[]): Word {
  if (words.includes(value)) return value;
  throw new TypeError(`${name} must be ${words.map(describe).join(" or ")}, not ${describe(value)}`);
}

export function whole(name: string, value: unknown, least = -Number.MAX_SAFE_INTEGER): number {
  if (Number.isSafeInteger(value) && (value as number) >= least) return value as number;
  const bound = least > -Number.MAX_SAFE_INTEGER ? ` of at least ${least}` : "";
  throw new RangeError(`${name} must be a whole number${bound}, not ${describe(value)}`);
}

export function finite(name: string, value: unknown): number {
  if (Number.isFinite(value)) return value as number;
  throw new RangeError(`${name} must be a finite number, not ${describe(value)}`);
}
