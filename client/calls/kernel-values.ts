/** Turns a JavaScript value into the bytes of a kernel's parameter, by the parameter's declared type. */

import { fail, show } from "../session/errors.ts";
import { CL_INVALID_ARG_SIZE, CL_INVALID_ARG_VALUE } from "../wire/generated/constants.ts";
import { arrayKind, bytesOf, isHostData, isTypedArray, type TypedArray } from "./arrays.ts";
import { SCALAR_ARRAYS, scalarRule } from "./scalars.ts";
import type { KernelParameter } from "./values.ts";

export function describeParameter({ type, name }: KernelParameter, index: number): string {
  return `argument ${index} (${type} ${name})`;
}

/** Room for the widest vector of each scalar type. The outbox copies a value before the next is made. */
const scratch = new Map<string, { elements: TypedArray; bytes: Uint8Array }>();

function scratchFor(scalar: string): { elements: TypedArray; bytes: Uint8Array } {
  let found = scratch.get(scalar);
  if (!found) {
    const elements = new (arrayKind(SCALAR_ARRAYS[scalar] ?? ""))(16);
    found = { elements, bytes: bytesOf(elements) };
    scratch.set(scalar, found);
  }
  return found;
}

/** The result is valid until the next call. */
export function encodeValue(parameter: KernelParameter, index: number, value: unknown): Uint8Array {
  const { kind, scalar, width, bytes } = parameter;
  const refuse = (code: number, wanted: string, given = value): never =>
    fail(code, `${describeParameter(parameter, index)} takes ${wanted}, not ${show(given)}`);
  // A typed array holds the components of a number or a vector. Anything else with bytes is taken as it is.
  if (
    isHostData(value) &&
    (kind === "struct" || !isTypedArray(value) || value[Symbol.toStringTag] === SCALAR_ARRAYS[scalar])
  ) {
    if (value.byteLength === bytes || bytes === 0) return bytesOf(value);
    if (kind === "struct" || !isTypedArray(value)) {
      fail(CL_INVALID_ARG_SIZE, `${describeParameter(parameter, index)} takes ${bytes} bytes, not ${value.byteLength}`);
    }
  }
  if (kind === "struct") return refuse(CL_INVALID_ARG_VALUE, `its ${bytes || "own"} bytes in an ArrayBuffer or a view`);
  const isList = Array.isArray(value) || isTypedArray(value);
  if (isList ? value.length !== width : width > 1) {
    refuse(
      isList ? CL_INVALID_ARG_SIZE : CL_INVALID_ARG_VALUE,
      width > 1 ? `an array of ${width} numbers` : "one number",
    );
  }
  const room = scratchFor(scalar);
  const rule = scalarRule(scalar);
  if (width === 3) room.bytes.fill(0);
  for (let lane = 0; lane < width; lane++) {
    const component: unknown = isList ? value[lane] : value;
    room.elements[lane] =
      rule.fit(component) ??
      refuse(CL_INVALID_ARG_VALUE, `${rule.wanted(component)}${width > 1 ? ` as component ${lane}` : ""}`, component);
  }
  return room.bytes.subarray(0, bytes);
}
