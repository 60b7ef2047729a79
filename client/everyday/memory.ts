/** What buffers and images share. */
import { convert, isTypedArray, type TypedArray, type TypedArrayConstructor } from "../calls/arrays.ts";
import type { CLMem } from "../calls/handles.ts";
import { KernelArguments } from "../calls/kernel-arguments.ts";
import { fail, show } from "../session/errors.ts";
import { MAX_DATA } from "../wire/frames.ts";
import { CL_INVALID_VALUE } from "../wire/generated/constants.ts";
import { free, Resource, type Scope } from "./scope.ts";

/** From this size on, browsers take an ArrayBuffer straight from the system, so it costs nothing until it is touched. */
const BALLAST = { least: 2 ** 21, most: 2 ** 28 };

export abstract class Memory extends Resource {
  abstract readonly handle: CLMem;
}

/** Makes new memory part of the scope, and lets the garbage collector feel its size. */
export function adopt(scope: Scope, handle: CLMem): CLMem {
  if (handle.size >= BALLAST.least) handle.ballast = new ArrayBuffer(Math.min(handle.size, BALLAST.most));
  return scope.owned.add(handle);
}

export function release(handle: CLMem): void {
  if (handle.ref) KernelArguments.unbind(handle.ref);
  handle.ballast = undefined;
  free(handle);
}

/** A write that returns no promise cannot borrow a large array, so it takes a copy. */
export function snapshot(values: TypedArray): TypedArray {
  return values.byteLength > MAX_DATA ? values.slice() : values;
}

/** The values as an array of `kind`, with a warning about the first that this changes by more than a float's rounding. */
export function asKind(kind: TypedArrayConstructor, values: ArrayLike<number | bigint>): TypedArray {
  if (!Array.isArray(values) && !isTypedArray(values))
    fail(CL_INVALID_VALUE, `write() takes an array, not ${show(values)}`);
  const stored = convert(kind, values, values.length);
  if (isTypedArray(values) && stored.buffer === values.buffer) return stored;
  const isFloat = kind.name.startsWith("Float");
  for (let index = 0; index < stored.length; index++) {
    const [given, kept] = [values[index], stored[index]] as [number, number];
    // `<` and `>` compare a BigInt with a number exactly.
    const isKept = isFloat ? Number.isFinite(kept) || !Number.isFinite(Number(given)) : given <= kept && given >= kept;
    if (isKept) continue;
    console.warn(
      "%s",
      `PageCL: values[${index}] is ${given}, which ${kind.name.startsWith("I") ? "an" : "a"} ${kind.name} cannot hold; it became ${kept}`,
    );
    break;
  }
  return stored;
}
