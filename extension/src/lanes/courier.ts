/** Carries frames between two threads. Large data goes in buffers that are transferred, handed back and used again. */
import { BytesPayload, copyOf, type FrameHandler, MAX_DATA, NO_DATA, type Payload } from "../wire/frames.ts";

export interface Parcel {
  type: "parcel";
  text: string;
  size: number;
  buffer?: ArrayBuffer;
  returned?: ArrayBuffer[];
}

/** Below this, a fresh buffer costs less than a transfer. */
const LARGE = 16 * 1024;
const MOST_KEPT = 16;

export class Courier {
  private readonly own: ArrayBuffer[] = [];
  private borrowed: ArrayBuffer[] = [];

  constructor(private readonly post: (parcel: Parcel, transfer: Transferable[]) => void) {}

  readonly send: FrameHandler = (text, data) => {
    const parcel: Parcel = { type: "parcel", text, size: data.size };
    const transfer = this.borrowed;
    if (transfer.length > 0) parcel.returned = [...transfer];
    this.borrowed = [];
    if (data.size >= LARGE) {
      parcel.buffer = this.own.pop() ?? new ArrayBuffer(MAX_DATA);
      data.copyTo(new Uint8Array(parcel.buffer, 0, data.size));
      transfer.push(parcel.buffer);
    } else if (data.size > 0) {
      parcel.buffer = copyOf(data).buffer;
    }
    this.post(parcel, transfer);
  };

  /** The parcel's data, which is valid until `deliver` returns. */
  open({ text, size, buffer, returned }: Parcel, deliver: FrameHandler): void {
    if (returned && this.own.length < MOST_KEPT) this.own.push(...returned);
    const data: Payload = buffer ? new BytesPayload(new Uint8Array(buffer, 0, size)) : NO_DATA;
    deliver(text, data);
    if (buffer && size >= LARGE && this.borrowed.length < MOST_KEPT) this.borrowed.push(buffer);
  }
}
