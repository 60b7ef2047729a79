/** Where a transfer's bytes lie in the page's array. On the wire they are packed tightly, row after row. */

import { fail } from "../session/errors.ts";
import { isOnSharedMemory, MAX_DATA, type Payload } from "../wire/frames.ts";
import { CL_INVALID_VALUE } from "../wire/generated/constants.ts";
import { bytesOf } from "./arrays.ts";
import type { MemoryAddress, TransferData } from "./values.ts";

/** A region of a memory object. */
export interface Area<Mem> {
  mem: Mem;
  /** The `CL_COMMAND_...` that says how to read the rest. */
  command: number;
  origin: number[];
  region: number[];
  rowPitch: number;
  slicePitch: number;
}

/** All of a memory object whose size is `region`. */
export function wholeArea<Mem>(mem: Mem, command: number, region: number[]): Area<Mem> {
  return { mem, command, origin: [0, 0, 0], region, rowPitch: 0, slicePitch: 0 };
}

/** The bytes as they are now. Those of a WebAssembly memory move to a new buffer when it grows. */
export function bytesNow(data: TransferData): Uint8Array {
  return "memory" in data ? new Uint8Array(data.memory.buffer).subarray(data.offset) : bytesOf(data);
}

export class Layout {
  /** The packed size. */
  readonly size: number;
  private readonly width: number;
  private readonly height: number;
  private readonly rowPitch: number;
  private readonly slicePitch: number;
  private readonly start: number;
  /** From the first byte to the last. */
  private readonly span: number;
  private readonly address: MemoryAddress | undefined;
  private bytes: Uint8Array;

  /** `region[0]` and `origin[0]` are in bytes. A pitch of 0 means tightly packed. */
  constructor(
    data: TransferData,
    [width = 0, height = 1, depth = 1]: readonly number[],
    rowPitch = 0,
    slicePitch = 0,
    [x = 0, y = 0, z = 0]: readonly number[] = [],
  ) {
    const bytes = bytesNow(data);
    this.bytes = bytes;
    this.address = "memory" in data ? data : undefined;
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
    this.span = span;
  }

  /** The objects by which another layout over the same bytes can be recognised. */
  get memories(): object[] {
    return this.address ? [this.address.memory, this.address.memory.buffer] : [this.bytes.buffer];
  }

  /** Where its first byte is in its memory, and where its last one ends. */
  get bounds(): [number, number] {
    const first = (this.address?.offset ?? this.bytes.byteOffset) + this.start;
    return [first, first + this.span];
  }

  /** Whether this layout and `other` may have a byte in common. */
  overlaps(other: Layout): boolean {
    if (!this.memories.some((memory) => other.memories.includes(memory))) return false;
    const [[first], [second]] = [this.bounds, other.bounds];
    if (first >= second + other.span || second >= first + this.span) return false;
    // Different columns of one grid interleave without touching.
    const pitch = Math.max(this.rowPitch, other.rowPitch);
    if (!this.hasRowsAt(pitch) || !other.hasRowsAt(pitch)) return true;
    const column = (((second - first) % pitch) + pitch) % pitch;
    return column < this.width || column + other.width > pitch;
  }

  /** Whether another thread can copy straight from and into the page's array. */
  get isOnSharedMemory(): boolean {
    return this.contiguous && isOnSharedMemory(this.bytes);
  }

  private hasRowsAt(pitch: number): boolean {
    return this.size === this.width || (this.rowPitch === pitch && this.slicePitch % pitch === 0);
  }

  private get contiguous(): boolean {
    return this.span === this.size;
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
    if (this.bytes.length === 0 && this.address) this.bytes = bytesNow(this.address);
    if (this.bytes.length >= this.start + this.span) return;
    const cure = "for a WebAssembly.Memory that may grow, pass { memory, offset } in place of a view";
    fail(CL_INVALID_VALUE, `the array was detached or shrunk during the transfer; ${cure}`);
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
