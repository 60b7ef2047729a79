/** The two rings of the shared file. A SharedArrayBuffer with the same layout joins two threads of a page. */
import { BytesPayload, NO_DATA, type Payload } from "./frames.ts";

const MIB = 1024 * 1024;
const UP = { start: 4096, size: 4 * MIB, writerCursors: 64 };
const DOWN = { start: UP.start + UP.size, size: 2 * MIB, writerCursors: 128 };
export const RINGS_END = DOWN.start + DOWN.size;
export const FILE_SIZE = RINGS_END + 4 * MIB;
/** The offset of the word that is 1 once the session has ended. */
export const ENDED = 144;

const HEADER = 16;
/** A record of up to this size is read or written in one go, which for a file is one system call. */
const SMALL = 1024;
const align = (size: number): number => (size + 63) & ~63;

export interface Store {
  loadWords(offset: number, into: Uint32Array): void;
  saveWords(offset: number, words: Uint32Array): void;
  write(offset: number, data: Payload): void;
  at(offset: number, size: number): Payload;
}

export class Rings {
  /** Whether the session had ended at the last look. */
  ended = false;
  private readonly out: typeof UP;
  private readonly in: typeof UP;
  private head = 0;
  private tail = 0;
  private publishedTail = 0;
  private peerHead = 0;
  private peerTail = 0;
  private readonly ownWords = new Uint32Array(4);
  private readonly peerWords = new Uint32Array(5);
  private outgoing = new Uint8Array(16 * SMALL);
  private outgoingHeader = new Uint32Array(this.outgoing.buffer, 0, 4);
  private readonly incoming = new Uint8Array(SMALL);
  private readonly incomingHeader = new Uint32Array(this.incoming.buffer, 0, 4);
  private readonly encoder = new TextEncoder();
  private readonly decoder = new TextDecoder();

  constructor(
    private readonly store: Store,
    side: "page" | "host",
  ) {
    [this.out, this.in] = side === "page" ? [UP, DOWN] : [DOWN, UP];
  }

  /** Writes this side's cursors. A new file needs that once before the peer looks at it. */
  publish(): void {
    const words = this.ownWords;
    words[0] = this.head;
    words[1] = ~this.head;
    words[2] = this.tail;
    words[3] = ~this.tail;
    this.store.saveWords(this.out.writerCursors, words);
    this.publishedTail = this.tail;
  }

  /** Returns false, having written nothing, if the ring has no room. */
  trySend(text: string, data: Payload): boolean {
    const room = align(HEADER + 3 * text.length) + SMALL;
    if (this.outgoing.length < room) {
      this.outgoing = new Uint8Array(2 * room);
      this.outgoingHeader = new Uint32Array(this.outgoing.buffer, 0, 4);
    }
    const textSize = this.encoder.encodeInto(text, this.outgoing.subarray(HEADER)).written;
    const dataAt = align(HEADER + textSize);
    const size = dataAt + align(data.size);
    const untilEnd = this.out.size - (this.head % this.out.size);
    const padding = size > untilEnd ? untilEnd : 0;
    if (!this.hasRoom(padding + size)) return false;

    if (padding > 0) this.writeRecord(padding, 0, 0, 0, HEADER);
    const start = this.out.start + (this.head % this.out.size);
    const inline = data.size <= SMALL;
    if (!inline) this.store.write(start + dataAt, data);
    else if (data.size > 0) data.copyTo(this.outgoing.subarray(dataAt, dataAt + data.size));
    this.writeRecord(size, textSize, start + dataAt, data.size, inline ? dataAt + data.size : dataAt);
    this.publish();
    return true;
  }

  /** Offers each waiting frame to `take`, until that returns false. Returns whether any was taken. */
  receive(take: (text: string, data: Payload) => boolean): boolean {
    this.loadPeer();
    const before = this.tail;
    while (this.tail !== this.peerHead) {
      const position = this.tail % this.in.size;
      const start = this.in.start + position;
      const seen = Math.min(SMALL, this.in.size - position);
      this.store.at(start, seen).copyTo(this.incoming.subarray(0, seen));
      const [size = 0, textSize = 0, dataAt = 0, dataSize = 0] = this.incomingHeader;
      const fits = size > 0 && size % 64 === 0 && size <= (this.peerHead - this.tail) >>> 0;
      if (!fits || HEADER + textSize > size || dataAt + dataSize > FILE_SIZE) throw new Error("a ring is damaged");
      const part = (at: number, length: number): Payload =>
        at >= start && at + length <= start + seen
          ? new BytesPayload(this.incoming.subarray(at - start, at - start + length))
          : this.store.at(at, length);
      // A decoder takes no shared memory, so the text is copied out of it.
      const text = this.decoder.decode(
        part(start + HEADER, textSize)
          .bytes()
          .slice(),
      );
      if (textSize > 0 && !take(text, dataSize > 0 ? part(dataAt, dataSize) : NO_DATA)) break;
      this.tail = (this.tail + size) >>> 0;
      // The tail travels with the next head, unless the peer may be short of room or of slots.
      if (dataAt >= RINGS_END || (this.tail - this.publishedTail) >>> 0 > 64 * SMALL) this.publish();
    }
    return this.tail !== before;
  }

  private writeRecord(size: number, textSize: number, dataAt: number, dataSize: number, length: number): void {
    this.outgoingHeader.set([size, textSize, dataAt, dataSize]);
    this.store.write(this.out.start + (this.head % this.out.size), new BytesPayload(this.outgoing.subarray(0, length)));
    this.head = (this.head + size) >>> 0;
  }

  private hasRoom(size: number): boolean {
    const fits = (): boolean => ((this.head - this.peerTail) >>> 0) + size <= this.out.size;
    if (!fits()) this.loadPeer();
    return fits();
  }

  /** A cursor that does not match its complement is being written, and keeps its old value for now. */
  private loadPeer(): void {
    this.store.loadWords(this.in.writerCursors, this.peerWords);
    const [head = 0, notHead, tail = 0, notTail, ended] = this.peerWords;
    if (~head >>> 0 === notHead) this.peerHead = head;
    if (~tail >>> 0 === notTail) this.peerTail = tail;
    this.ended = ended === 1;
  }
}
