/**
 * Keeps a program's array and the device's copy of it in step. A third copy, the shadow, has what both last agreed on,
 * so each side gets only the bytes that the other has changed.
 */
import { type Backlog, Commands } from "../backlog.ts";
import { bytesAt } from "../heap.ts";
import type { Steps } from "../steps.ts";
import type { DeviceCopy, Shape } from "./device-copy.ts";
import { differences } from "./differences.ts";

/** It is quicker to send this many unchanged bytes than to make another call. */
const CHEAP_GAP = 16384;
const SHORT_RANGE = 64;
const SAMPLE_BYTES = 4096;

export class Mirror {
  /** The commands that write the device's copy. */
  readonly writers = new Commands();
  /** The device's copy may have bytes that the array lacks. */
  isStale = false;
  /** The object's bytes without padding. */
  readonly size: number;
  /** The address after the array's last byte. */
  readonly end: number;
  private writerCount = 0;
  private shadow: Uint8Array | undefined;
  private fetched: Uint8Array | undefined;

  /** The device's copy has just been made from the array. */
  constructor(
    readonly shape: Shape,
    private readonly device: DeviceCopy,
  ) {
    const { address, pixel, region, rowPitch, slicePitch } = shape;
    const [width, height, depth] = region;
    this.size = pixel * width * height * depth;
    this.end = address + (depth - 1) * slicePitch + (height - 1) * rowPitch + pixel * width;
    this.copyArray();
  }

  /** Only an active mirror can `push` and `pull`. */
  get isActive(): boolean {
    return this.shadow !== undefined;
  }

  noteWriter(backlog: Backlog, command: number): void {
    this.writers.add(backlog, command);
    this.writerCount++;
    this.isStale = true;
  }

  stop(): void {
    this.shadow = undefined;
    this.fetched = undefined;
  }

  /** Becomes active again, and gives the device the whole array. */
  *restart(): Steps {
    yield* this.device.write([0, 0, 0], this.shape.region, this.copyArray());
    yield* this.device.finish();
  }

  hasChanged(): boolean {
    for (const { array, shadow } of this.rows()) if (!differences(array, shadow, 0).next().done) return true;
    return false;
  }

  /** Gives the device what the program has written, and says whether there was any. */
  *push(): Steps<boolean> {
    const { pixel } = this.shape;
    const writes: Steps[] = [];
    // The program's memory may grow during a step, which detaches its views, so all of it is read before the first.
    for (const { array, shadow, y, z } of this.rows()) {
      for (const [start, end] of differences(array, shadow, this.isStale ? 0 : CHEAP_GAP)) {
        const [from, to] = [Math.floor(start / pixel), Math.ceil(end / pixel)];
        shadow.set(array.subarray(start, end), start);
        writes.push(this.device.write([from, y, z], [to - from, 1, 1], shadow.subarray(from * pixel, to * pixel)));
      }
    }
    for (const write of writes) yield* write;
    if (writes.length > 0) yield* this.device.finish();
    return writes.length > 0;
  }

  /** Gives the array what the device has written so far. */
  *pull(): Steps {
    const fetched = this.fetched ?? new Uint8Array(this.size);
    this.fetched = fetched;
    const [isBeingWritten, writersBefore] = [this.writers.unfinished().length > 0, this.writerCount];
    yield* this.device.read(this.shape.region, fetched);
    // Another thread may have queued a command during the read.
    this.isStale = isBeingWritten || this.writerCount > writersBefore;
    for (const { array, shadow } of this.rows()) {
      const row = fetched.subarray(shadow.byteOffset, shadow.byteOffset + shadow.length);
      for (const [start, end] of differences(row, shadow, 0)) {
        if (end - start > SHORT_RANGE) array.set(row.subarray(start, end), start);
        else for (let at = start; at < end; at++) array[at] = row[at] as number;
      }
      shadow.set(row);
    }
  }

  /** Bytes from all over the array, or all of a small one. An odd stride meets every byte of an element in turn. */
  sample(): Uint8Array {
    const array = bytesAt(this.shape.address, this.end - this.shape.address);
    const stride = Math.ceil(array.length / SAMPLE_BYTES) | 1;
    const bytes = new Uint8Array(Math.ceil(array.length / stride));
    for (let at = 0; at < bytes.length; at++) bytes[at] = array[at * stride] as number;
    return bytes;
  }

  private copyArray(): Uint8Array {
    this.shadow = new Uint8Array(this.size);
    for (const { array, shadow } of this.rows()) shadow.set(array);
    return this.shadow;
  }

  private *rows(): Generator<{ array: Uint8Array; shadow: Uint8Array; y: number; z: number }> {
    const { address, pixel, region, rowPitch, slicePitch } = this.shape;
    const [width, height, depth] = region;
    const length = width * pixel;
    for (let row = 0; this.shadow && row < height * depth; row++) {
      const [y, z] = [row % height, Math.floor(row / height)];
      const array = bytesAt(address + y * rowPitch + z * slicePitch, length);
      yield { array, shadow: this.shadow.subarray(row * length, (row + 1) * length), y, z };
    }
  }
}
