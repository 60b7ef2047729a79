/** Reads a kernel file in the encodings that editors save. */

const LARGEST_FILE = 16 * 2 ** 20;

function encodingOf(bytes: Uint8Array): string {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0) return "utf-16le";
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0) return "utf-16be";
  return "utf-8";
}

function decodeExactly(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** Read as anything else, a Shift JIS comment can end in a backslash, which swallows the next line. */
function decodeLegacy(bytes: Uint8Array): string {
  const japanese = decodeExactly(bytes, "shift_jis");
  return japanese && /\P{ASCII}{2}/u.test(japanese) ? japanese : new TextDecoder("windows-1252").decode(bytes);
}

/** Besides UTF-8, Windows editors save UTF-16 and legacy code pages. */
export async function readSource(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than 16 MiB, the most that can be built.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = decodeExactly(bytes, encodingOf(bytes)) ?? decodeLegacy(bytes);
  if (text.includes("\0")) throw new Error(`${file.name} is not a text file. Choose OpenCL C source.`);
  return text;
}
