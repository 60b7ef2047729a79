/** The page's side of the shared file, in a profile that this process holds open as a browser would. */
import { closeSync, ftruncateSync, mkdirSync, openSync, readSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const FILE_SIZE = 41_947_136;
export const AT = { upHead: 64, downTail: 72, downHead: 128, upTail: 136, ended: 144, up: 4096, down: 16_781_312 };
const UP_SIZE = 16 << 20;
const DOWN_SIZE = 8 << 20;

const roundUp = (size: number) => Math.ceil(size / 64) * 64;

/** Creates a file, and keeps it open until the test ends. */
export function holdOpen(path: string): number {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, "w+");
  onTestFinished(() => closeSync(descriptor));
  return descriptor;
}

export function chromiumProfile(profile: string): string {
  holdOpen(join(profile, "Default/Local Storage/leveldb/LOCK"));
  return join(profile, "Default/File System/000/t/00/00000000");
}

export class SharedFile {
  private readonly file: number;
  private head = 0;
  private tail = 0;

  constructor(path: string, nonce: string, size = FILE_SIZE) {
    this.file = holdOpen(path);
    ftruncateSync(this.file, size);
    writeSync(this.file, nonce, 0);
    for (const cursor of [AT.upHead, AT.downTail, AT.downHead, AT.upTail]) this.setWords(cursor, 0, ~0);
  }

  setWords(at: number, ...words: number[]): void {
    writeSync(this.file, Uint32Array.from(words), 0, words.length * 4, at);
  }

  word(at: number): number {
    return this.bytes(at, 4).readUInt32LE();
  }

  /** Returns false if the ring is full. */
  send(text: string, data: Buffer): boolean {
    const textLength = Buffer.byteLength(text);
    const dataStart = roundUp(16 + textLength);
    const size = dataStart + roundUp(data.length);
    const room = UP_SIZE - (this.head % UP_SIZE);
    const filler = size > room ? room : 0;
    const tail = this.cursor(AT.upTail);
    if (filler + size > UP_SIZE - (this.head - tail)) return false;
    if (filler > 0) this.setWords(AT.up + (this.head % UP_SIZE), filler, 0, 0, 0);
    const start = AT.up + ((this.head + filler) % UP_SIZE);
    this.setWords(start, size, textLength, start + dataStart, data.length);
    writeSync(this.file, text, start + 16);
    writeSync(this.file, data, 0, data.length, start + dataStart);
    this.head += filler + size;
    this.setWords(AT.upHead, this.head, ~this.head);
    return true;
  }

  *receive(): Generator<{ text: string; data: Buffer }> {
    while (this.tail !== this.cursor(AT.downHead)) {
      const start = AT.down + (this.tail % DOWN_SIZE);
      const [size, textLength, dataOffset, dataLength] = [0, 4, 8, 12].map((at) => this.word(start + at));
      const record = { text: String(this.bytes(start + 16, textLength)), data: this.bytes(dataOffset, dataLength) };
      this.tail += size;
      this.setWords(AT.downTail, this.tail, ~this.tail);
      if (textLength > 0) yield record;
    }
  }

  private cursor(at: number): number {
    const both = this.bytes(at, 8);
    return both.readInt32LE() === ~both.readInt32LE(4) ? both.readUInt32LE() : this.cursor(at);
  }

  private bytes(at: number, length: number): Buffer {
    const bytes = Buffer.alloc(length);
    readSync(this.file, bytes, 0, length, at);
    return bytes;
  }
}
