/** What buffers and images share. */
import {
  allocate,
  bytesOf,
  convert,
  isTypedArray,
  type TypedArray,
  type TypedArrayConstructor,
} from "../calls/arrays.ts";
import type { CLMem } from "../calls/handles.ts";
import { KernelArguments } from "../calls/kernel-arguments.ts";
import { HOST_ARRAYS } from "../calls/transfer/borrowing.ts";
import { fail, show } from "../session/errors.ts";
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

/** First contents are sent by a call that returns no promise, so even a `hostArray` cannot be lent for them. */
export function firstContents(values: TypedArray): TypedArray {
  return HOST_ARRAYS.has(values.buffer) ? values.slice() : values;
}

export function asKind(kind: TypedArrayConstructor, values: ArrayLike<number | bigint>): TypedArray {
  if (!Array.isArray(values) && !isTypedArray(values))
    fail(CL_INVALID_VALUE, `write() takes an array, not ${show(values)}`);
  return convert(kind, values, values.length);
}

/** A read cannot be cancelled. So if a signal may abort it, it fills a spare array that is then copied to `into`. */
export async function readUnlessAborted(
  into: TypedArray,
  signal: AbortSignal | undefined,
  read: (target: TypedArray) => Promise<void>,
): Promise<void> {
  if (!signal) return read(into);
  const landing = allocate(Uint8Array, into.byteLength);
  await read(landing);
  signal.throwIfAborted();
  bytesOf(into).set(landing);
}
