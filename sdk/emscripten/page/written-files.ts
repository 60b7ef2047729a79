/** The relay's copy of the files that the program has made or changed. */
import type { FileChange, NamedFile } from "./messages.ts";

/** A file is kept in pages, so that growing it copies nothing. */
const PAGE_BYTES = 8192;
const files = new Map<string, { pages: Uint8Array<ArrayBuffer>[]; size: number }>();

export function apply(change: FileChange): void {
  if (change.type === "removed") {
    files.delete(change.path);
    return;
  }
  const { path, position, bytes } = change;
  const file = files.get(path) ?? { pages: [], size: 0 };
  files.set(path, file);
  file.size = Math.max(file.size, position + bytes.length);
  while (file.pages.length * PAGE_BYTES < file.size) file.pages.push(new Uint8Array(PAGE_BYTES));
  for (let done = 0; done < bytes.length; ) {
    const at = position + done;
    const part = bytes.subarray(done, done + PAGE_BYTES - (at % PAGE_BYTES));
    file.pages[Math.floor(at / PAGE_BYTES)]?.set(part, at % PAGE_BYTES);
    done += part.length;
  }
}

export function writtenFiles(): NamedFile[] {
  return [...files].map(([path, { pages, size }]) => ({ path, content: new Blob(pages).slice(0, size) }));
}
