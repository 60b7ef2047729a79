/** Where a transfer's bytes lie in the page's array. On the wire they are packed tightly, row after row. */

import { fail } from "../session/errors.ts";
import { MAX_DATA, type Payload } from "../wire/frames.ts";
import { CL_INVALID_VALUE } from "../wire/generated/constants.ts";

export class Layout {
  /** The packed size. */
  readonly size: number;
  private readonly width: number;
  private readonly height: number;
  private readonly rowPitch: number;
  private readonly slicePitch: number;
  private readonly start: number;
  private readonly contiguous: boolean;

  /** `region[0]` and `origin[0]` are in bytes. A pitch of 0 means tightly packed. */
  constructor(
    private readonly bytes: Uint8Array,
    [width = 0, height = 1, depth = 1]: readonly number[],
    rowPitch = 0,
    slicePitch = 0,
    [x = 0, y = 0, z = 0]: readonly number[] = [],
  ) {
    this.width = width;
    this.height = height;
    this.size = width * height * depth;
    this.rowPitch = rowPitch || width;
    this.slicePitch = slicePitch || this.rowPitch * height;
    if (this.rowPitch < width)
      fail(CL_INVALID_VALUE, `data's row pitch ${rowPitch} is less than a row's ${width} bytes`);
    if (this.slicePitch < this.rowPitch * height) {
      fail(CL_INVALID_VALUE, `data's slice pitch ${slicePitch} is less than a slice's ${this.rowPitch * height} bytes`);
    }
    this.start = x + y * this.rowPitch + z * this.slicePitch;
    const span = this.size === 0 ? 0 : width + (height - 1) * this.rowPitch + (depth - 1) * this.slicePitch;
    if (this.start + span > bytes.length) {
      fail(CL_INVALID_VALUE, `the transfer needs ${this.start + span} bytes of data, which has ${bytes.length}`);
    }
    this.contiguous = span === this.size;
  }

  /** The packed bytes from `at` on. They are a view of the array where that is possible. */
  gather(at: number, size: number): Uint8Array {
    this.requireAttached();
    if (this.contiguous) return this.bytes.subarray(this.start + at, this.start + at + size);
    const packed = new Uint8Array(size);
    this.forEachRun(at, size, (run, position) => packed.set(run, position));
    return packed;
  }

  scatter(at: number, data: Payload): void {
    this.requireAttached();
    if (this.contiguous) {
      data.copyTo(this.bytes.subarray(this.start + at, this.start + at + data.size));
      return;
    }
    const packed = data.bytes();
    this.forEachRun(at, data.size, (run, position) => run.set(packed.subarray(position, position + run.length)));
  }

  /** A packed copy if the bytes fit in one frame of the port, and otherwise this layout. */
  snapshotIfSmall(): Layout {
    return this.size <= MAX_DATA ? new Layout(this.gather(0, this.size).slice(), [this.size]) : this;
  }

  private requireAttached(): void {
    if (this.bytes.length < this.size) fail(CL_INVALID_VALUE, "data was transferred or shrunk during the transfer");
  }

  private forEachRun(at: number, size: number, visit: (run: Uint8Array, position: number) => void): void {
    for (let position = 0; position < size; ) {
      const row = Math.floor((at + position) / this.width);
      const x = (at + position) % this.width;
      const from =
        this.start + x + (row % this.height) * this.rowPitch + Math.floor(row / this.height) * this.slicePitch;
      const length = Math.min(this.width - x, size - position);
      visit(this.bytes.subarray(from, from + length), position);
      position += length;
    }
  }
}
