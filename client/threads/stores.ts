/** The two kinds of storage for rings: the shared file, and a SharedArrayBuffer. */
import { BytesPayload, MAX_SHARED_DATA, type Payload } from "../wire/frames.ts";
import type { Store } from "./rings.ts";

/** The part of FileSystemSyncAccessHandle that is used; the DOM's types lack it. */
export interface SyncFile {
  read(into: ArrayBufferView, options: { at: number }): number;
  write(from: ArrayBufferView, options: { at: number }): number;
  truncate(size: number): void;
  close(): void;
}

export class FileStore implements Store {
  readonly isFile = true;
  private readonly scratch = new Uint8Array(MAX_SHARED_DATA);

  constructor(private readonly file: SyncFile) {}

  loadWords(offset: number, into: Uint32Array): void {
    this.read(offset, into);
  }

  saveWords(offset: number, words: Uint32Array): void {
    this.file.write(words, { at: offset });
  }

  write(offset: number, data: Payload): void {
    if (this.file.write(data.bytes(), { at: offset }) !== data.size) throw new Error("the disk is full");
  }

  at(offset: number, size: number): Payload {
    return {
      size,
      bytes: () => this.read(offset, this.scratch.subarray(0, size)),
      copyTo: (target) => this.read(offset, target),
    };
  }

  private read<View extends ArrayBufferView>(offset: number, into: View): View {
    if (this.file.read(into, { at: offset }) !== into.byteLength) throw new Error("a read came short");
    return into;
  }
}

export class MemoryStore implements Store {
  readonly isFile = false;
  private readonly bytes: Uint8Array;
  private readonly words: Uint32Array;

  constructor(memory: ArrayBufferLike) {
    this.bytes = new Uint8Array(memory);
    this.words = new Uint32Array(memory);
  }

  loadWords(offset: number, into: Uint32Array): void {
    for (let index = 0; index < into.length; index++) into[index] = Atomics.load(this.words, offset / 4 + index);
  }

  saveWords(offset: number, words: Uint32Array): void {
    for (let index = 0; index < words.length; index++) Atomics.store(this.words, offset / 4 + index, words[index] ?? 0);
  }

  write(offset: number, data: Payload): void {
    data.copyTo(this.bytes.subarray(offset, offset + data.size));
  }

  at(offset: number, size: number): Payload {
    return new BytesPayload(this.bytes.subarray(offset, offset + size));
  }
}
