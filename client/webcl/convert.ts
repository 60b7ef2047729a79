/** Web IDL's conversions of arguments, and the checks of values that several interfaces share. */
import { CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY } from "../wire/generated/constants.ts";
import { isConstant } from "./constants.ts";
import { fail } from "./runtime.ts";

export const MAX_UINT = 0xffffffff;

export function toEnum(value: unknown): number {
  return (value as number) >>> 0;
}

export function hex(value: number): string {
  return `0x${value.toString(16).toUpperCase()}`;
}

/**
 * A CLuint that counts something. The specification lets a number out of range wrap or be refused. Wrapping would
 * quietly move the wrong bytes, so a negative number is refused and a large one is judged as it is.
 */
export function toSize(value: unknown, what: string, error = "INVALID_VALUE"): number {
  const number = Math.trunc(+(value as number));
  if (!Number.isFinite(number)) return 0;
  if (number < 0 || number > Number.MAX_SAFE_INTEGER) fail(error, `${what} is ${number}, which is out of range.`);
  return Math.abs(number);
}

export function isSequence(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

export function toSequence(value: unknown, what: string): unknown[] {
  if (!isSequence(value)) throw new TypeError(`${what} must be an array.`);
  return [...value];
}

export function toSizes(value: unknown, length: number, what: string, error = "INVALID_VALUE"): number[] {
  const list = toSequence(value, what);
  if (list.length !== length) fail(error, `${what} has ${list.length} elements, and must have ${length}.`);
  return list.map((element) => toSize(element, `An element of ${what}`, error));
}

export type PageCallback = (event?: unknown) => void;

export function toCallback(value: unknown): PageCallback {
  if (typeof value !== "function") throw new TypeError("The callback must be a function.");
  return value as PageCallback;
}

export function toOptionalCallback(value: unknown): PageCallback | null {
  return value == null ? null : toCallback(value);
}

/** The class of a built-in object. Unlike `instanceof`, this holds for the objects of other frames too. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function toView(value: unknown): ArrayBufferView {
  if (!ArrayBuffer.isView(value)) throw new TypeError(`hostPtr must be a typed array, not ${tagOf(value)}.`);
  return value;
}

/** A number of bytes that must be a whole number of the view's elements. */
export function toElementBytes(value: unknown, what: string, view: ArrayBufferView): number {
  const bytes = toSize(value, what);
  const element = (view as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1;
  if (bytes % element !== 0) {
    fail("INVALID_VALUE", `${what} is ${bytes}, which is not a multiple of hostPtr's element size ${element}.`);
  }
  return bytes;
}

export function toMemFlags(value: unknown): number {
  const flags = toEnum(value);
  if (flags !== CL_MEM_READ_WRITE && flags !== CL_MEM_WRITE_ONLY && flags !== CL_MEM_READ_ONLY) {
    fail("INVALID_VALUE", `memFlags is ${hex(flags)}, and must be MEM_READ_WRITE, MEM_WRITE_ONLY or MEM_READ_ONLY.`);
  }
  return flags;
}

/** The name of a query, which must be one of WebCL's constants from `first` to `last`. */
export function toQuery<Name extends number>(value: unknown, first: Name, last: Name): Name {
  const name = toEnum(value);
  if (!isConstant(name, first, last)) fail("INVALID_VALUE", `${hex(name)} is not a query of this WebCL object.`);
  return name as Name;
}
