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

const bytesOf = (text: string) => Array.from(text, (character) => character.charCodeAt(0));

/** The position of the first occurrence of `pattern`, or -1. */
function find(bytes: Uint8Array, pattern: readonly number[]): number {
  const [first = 0] = pattern;
  let at = bytes.indexOf(first);
  while (at >= 0 && pattern.some((byte, offset) => bytes[at + offset] !== byte)) at = bytes.indexOf(first, at + 1);
  return at;
}

const after = (bytes: Uint8Array, text: string) => find(bytes, bytesOf(text)) + text.length;

/** A shared library starts with a section whose first part starts with the size of the static data. */
export function staticBytesOf(wasm: Uint8Array): number {
  const partSize = numberAt(wasm, after(wasm, "\x08dylink.0\x01"));
  return numberAt(wasm, partSize.end).value;
}

/** Makes the module import an unshared memory. Its limits become a minimum of 0, padded to their old length. */
export function unshareMemory(wasm: Uint8Array): void {
  const flags = after(wasm, "\x03env\x06memory\x02");
  const { end } = numberAt(wasm, numberAt(wasm, flags + 1).end);
  wasm.fill(0, flags, end);
  wasm.fill(0x80, flags + 1, end - 1);
}

/** `f32x4.relaxed_madd` and `f64x2.relaxed_madd`, each with the bytes of its mark in `library/marked.S`. */
const MULTIPLY_ADDS = [
  { instruction: [0xfd, 0x85, 0x02], mark: [0x42, 0xa0, 0xee, 0xcf, 0xcd, 0xe1, 0xc9, 0x9a, 0x8e, 0x2d, 0x1a] },
  { instruction: [0xfd, 0x87, 0x02], mark: [0x42, 0xc0, 0xee, 0xcf, 0xcd, 0xe1, 0xc9, 0x9a, 0x8e, 0x2d, 0x1a] },
] as const;
const CALL_BYTES = 6;
const NOP = 0x01;

/** A module that exports `f(a, b, c)`, which gives the first lane of `f32x4.relaxed_madd`. */
const PROBE = Uint8Array.from([
  ...bytesOf("\0asm\x01\0\0\0"),
  ...[1, 8, 1, 0x60, 3, 0x7d, 0x7d, 0x7d, 1, 0x7d],
  ...[3, 2, 1, 0],
  ...[7, 5, 1, 1, ...bytesOf("f"), 0, 0],
  ...[10, 22, 1, 20, 0, ...[0, 1, 2].flatMap((local) => [0x20, local, 0xfd, 0x13])],
  ...[...MULTIPLY_ADDS[0].instruction, 0xfd, 0x1f, 0, 0x0b],
]);

/** An engine may lack the instructions, and on a processor that cannot fuse them it rounds twice. */
export function engineFuses(): boolean {
  if (!WebAssembly.validate(PROBE)) return false;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(PROBE));
  const multiplyAdd = exports.f as (a: number, b: number, c: number) => number;
  return multiplyAdd(1 + 2 ** -20, 1 - 2 ** -20, -1) !== 0;
}

/** Makes `fma` use the engine's instructions. Its results stay the same, and an engine inlines so small a function. */
export function fuseInHardware(wasm: Uint8Array): void {
  for (const { instruction, mark } of MULTIPLY_ADDS) {
    const end = find(wasm, mark);
    if (end < 0) continue;
    wasm.fill(NOP, end - CALL_BYTES, end);
    wasm.set(instruction, end - CALL_BYTES);
  }
}
