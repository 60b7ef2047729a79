/** Reads and writes the program's memory. It can grow at any time, so no view of it is kept across a call. */
import type { MemoryAddress } from "../../core/index.ts";
import { C, fail } from "./failure.ts";
import { runtime } from "./runtime.ts";

const HIGH = 2 ** 32;
let lastView: DataView | undefined;

export function view(): DataView {
  const { buffer } = runtime.memory;
  if (lastView?.buffer !== buffer) lastView = new DataView(buffer);
  return lastView;
}

export const bytesAt = (address: number, size?: number): Uint8Array =>
  new Uint8Array(runtime.memory.buffer, address, size);

/** For a transfer, whose bytes must find their place even if the memory grows first. */
export const placeOf = (address: number): MemoryAddress => ({ memory: runtime.memory, offset: address });

export function readInteger(address: number, bytes: number): number {
  const memory = view();
  return memory.getUint32(address, true) + (bytes === 8 ? memory.getUint32(address + 4, true) * HIGH : 0);
}

/** A value that is too large for 4 bytes becomes the largest that fits. */
export function writeInteger(address: number, bytes: number, value: number): void {
  const memory = view();
  memory.setUint32(address, bytes === 8 ? value % HIGH : Math.min(value, HIGH - 1), true);
  if (bytes === 8) memory.setUint32(address + 4, Math.floor(value / HIGH), true);
}

/** Writes a result that the caller may have declined with a null pointer. */
export function writeIfWanted(address: number, bytes: number, value: number): void {
  if (address) writeInteger(address, bytes, value);
}

/** Reads `size_t`s or pointers. */
export function readWords(address: number, count: number): number[] {
  const { pointerBytes } = runtime;
  const words: number[] = [];
  for (let index = 0; index < count; index++) words.push(readInteger(address + index * pointerBytes, pointerBytes));
  return words;
}

/** A copy of the bytes up to a NUL. */
export function terminatedAt(address: number): Uint8Array {
  const rest = bytesAt(address);
  return rest.slice(0, rest.indexOf(0));
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
export const decode = (bytes: Uint8Array): string => decoder.decode(bytes);
export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
export const readString = (address: number): string => decode(terminatedAt(address));

export function allocate(size: number): number {
  return runtime.allocate(size) || fail(C.CL_OUT_OF_HOST_MEMORY, `the program's memory has no room for ${size} bytes`);
}

/** Returns the address of the copy, which the program must free. */
export function copyToHeap(bytes: Uint8Array): number {
  const address = allocate(bytes.length);
  bytesAt(address, bytes.length).set(bytes);
  return address;
}
