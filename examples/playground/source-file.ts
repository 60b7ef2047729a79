/** Reads a kernel file. */

const LARGEST_FILE = 16 * 2 ** 20;

/** Other encodings are refused: read as UTF-8, a Shift JIS comment can end in a backslash and swallow the next line. */
export async function readSource(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than 16 MiB, the most that can be built.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    if (!bytes.includes(0)) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {}
  throw new Error(`${file.name} is not UTF-8 text. If it is text, save it as UTF-8 and try again.`);
}
