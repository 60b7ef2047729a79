/** Carries frames between two threads. Large data goes in buffers that are transferred, handed back and used again. */
import { BufferPool } from "../wire/buffer-pool.ts";
import {
  BytesPayload,
  copyOf,
  type FrameHandler,
  MAX_DATA,
  MAX_SHARED_DATA,
  NO_DATA,
  type Payload,
} from "../wire/frames.ts";

/** A frame with little data is one string, which is the quickest thing to post: its text, a line break, and its bytes. */
export type PostedFrame = string | LargeFrame;

interface LargeFrame {
  type: "frame";
  text: string;
  size: number;
  buffer?: ArrayBuffer;
  returned?: ArrayBuffer[];
}

const TINY = 64;
/** Below this, a fresh buffer costs less than a transfer. */
const LARGE = 16 * 1024;
/** Spare bytes at the start of a large buffer, so that a record and its data reach the file in one write. */
const HEADROOM = 1024;

class LargePayload extends BytesPayload {
  constructor(
    private readonly buffer: ArrayBuffer,
    size: number,
  ) {
    super(new Uint8Array(buffer, HEADROOM, size));
  }

  withPrefix(prefix: Uint8Array): Payload | undefined {
    if (prefix.length > HEADROOM) return undefined;
    const joined = new Uint8Array(this.buffer, HEADROOM - prefix.length, prefix.length + this.size);
    joined.set(prefix);
    return new BytesPayload(joined);
  }
}

export class FramePoster {
  private readonly own = new BufferPool((size) => new ArrayBuffer(size));
  private borrowed: ArrayBuffer[] = [];

  constructor(private readonly post: (posted: PostedFrame, transfer: Transferable[]) => void) {}

  readonly send: FrameHandler = (text, data) => {
    if (data.size <= TINY && this.borrowed.length === 0) {
      this.post(`${text}\n${String.fromCharCode(...data.bytes())}`, []);
      return;
    }
    const posted: LargeFrame = { type: "frame", text, size: data.size };
    const transfer = this.borrowed;
    if (transfer.length > 0) posted.returned = [...transfer];
    this.borrowed = [];
    if (data.size >= LARGE) {
      posted.buffer = this.own.take(HEADROOM + (data.size > MAX_DATA ? MAX_SHARED_DATA : MAX_DATA));
      data.copyTo(new Uint8Array(posted.buffer, HEADROOM, data.size));
      transfer.push(posted.buffer);
    } else if (data.size > 0) {
      posted.buffer = copyOf(data).buffer;
    }
    this.post(posted, transfer);
  };

  /** The frame's data, which is valid until `deliver` returns. */
  open(posted: PostedFrame, deliver: FrameHandler): void {
    if (typeof posted === "string") {
      const start = posted.indexOf("\n") + 1;
      const bytes = new Uint8Array(posted.length - start);
      for (let at = 0; at < bytes.length; at++) bytes[at] = posted.charCodeAt(start + at);
      deliver(posted.slice(0, start - 1), new BytesPayload(bytes));
      return;
    }
    const { text, size, buffer, returned } = posted;
    for (const spare of returned ?? []) this.own.give(spare);
    if (!buffer) deliver(text, NO_DATA);
    else deliver(text, size >= LARGE ? new LargePayload(buffer, size) : new BytesPayload(new Uint8Array(buffer)));
    if (buffer && size >= LARGE) this.borrowed.push(buffer);
  }
}
