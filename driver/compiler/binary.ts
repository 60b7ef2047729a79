/** The little that the compiler and the instances need to know of a module's bytes. */

/** Reads the LEB128 number at `start`. */
function numberAt(bytes: Uint8Array, start: number): { value: number; end: number } {
  let value = 0;
  for (let at = start; ; at++) {
    const byte = bytes[at] ?? 0;
    value += (byte & 0x7f) * 128 ** (at - start);
    if (byte < 0x80) return { value, end: at + 1 };
  }
}

/** The position after the first occurrence of `text`. */
function after(bytes: Uint8Array, text: string): number {
  const pattern = new TextEncoder().encode(text);
  return bytes.findIndex((_, at) => pattern.every((byte, offset) => bytes[at + offset] === byte)) + pattern.length;
}

/** A shared library starts with a section whose first part starts with the size of the static data. */
export function staticBytesOf(wasm: Uint8Array): number {
  const partSize = numberAt(wasm, after(wasm, "\x08dylink.0\x01"));
  return numberAt(wasm, partSize.end).value;
}

/** A copy that imports a memory that is not shared. Its limits become a minimum of 0, padded to their old length. */
export function withUnsharedMemory(wasm: Uint8Array): Uint8Array {
  const flags = after(wasm, "\x03env\x06memory\x02");
  const { end } = numberAt(wasm, numberAt(wasm, flags + 1).end);
  const copy = wasm.slice();
  copy.fill(0, flags, end);
  copy.fill(0x80, flags + 1, end - 1);
  return copy;
}
