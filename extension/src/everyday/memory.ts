/** Typed buffers, and images of 8-bit RGBA pixels. */

import {
  allocate,
  arrayKind,
  convert,
  isTypedArray,
  type TypedArray,
  type TypedArrayConstructor,
} from "../api/arrays.ts";
import type { CLMem } from "../api/handles.ts";
import { KernelArguments } from "../api/kernel-arguments.ts";
import { size } from "../api/marshal.ts";
import { fail, show } from "../session/errors.ts";
import { MAX_DATA } from "../wire/frames.ts";
import * as C from "../wire/generated/constants.ts";
import { abortable, free, Resource, type Scope } from "./scope.ts";
import type { GpuBuffer, GpuImage, PixelSource, TransferOptions, WaitOptions } from "./types.ts";

/** From this size on, browsers take an ArrayBuffer straight from the system, so it costs nothing until it is touched. */
const BALLAST = { least: 2 ** 21, most: 2 ** 28 };

/** A write that returns no promise cannot borrow a large array, so it takes a copy. */
function snapshot(values: TypedArray): TypedArray {
  return values.byteLength > MAX_DATA ? values.slice() : values;
}

export abstract class Memory extends Resource {
  constructor(
    protected readonly scope: Scope,
    readonly handle: CLMem,
  ) {
    super();
    scope.owned.add(handle);
    if (handle.size >= BALLAST.least) handle.ballast = new ArrayBuffer(Math.min(handle.size, BALLAST.most));
  }

  dispose(): void {
    if (this.handle.ref) KernelArguments.unbind(this.handle.ref);
    this.handle.ballast = undefined;
    free(this.handle);
  }
}

export class TypedBuffer<Values extends TypedArray> extends Memory implements GpuBuffer<Values> {
  readonly byteLength: number;

  static create<Values extends TypedArray>(scope: Scope, source: unknown, length: unknown): TypedBuffer<Values> {
    if (isTypedArray(source)) {
      const buffer = new TypedBuffer<Values>(scope, arrayKind(source[Symbol.toStringTag]), source.length);
      if (source.length > 0)
        scope.post.clEnqueueWriteBuffer(scope.queue, buffer.handle, false, 0, source.byteLength, snapshot(source));
      return buffer;
    }
    if (typeof source !== "function" || !("BYTES_PER_ELEMENT" in source)) {
      const forms = "gpu.buffer(new Float32Array(values)) or gpu.buffer(Float32Array, length)";
      fail(C.CL_INVALID_VALUE, `a buffer needs its element type, which ${show(source)} does not give; write ${forms}`);
    }
    return new TypedBuffer(scope, source as TypedArrayConstructor, size(length, "length"));
  }

  private constructor(
    scope: Scope,
    readonly kind: TypedArrayConstructor,
    readonly length: number,
  ) {
    const byteLength = length * kind.BYTES_PER_ELEMENT;
    const { name, maxBufferBytes } = scope.device;
    if (byteLength > maxBufferBytes)
      fail(
        C.CL_INVALID_BUFFER_SIZE,
        `${byteLength} bytes is more than the ${maxBufferBytes} that ${name} takes in one buffer`,
      );
    // OpenCL has no empty buffers, and arrays can be empty.
    super(scope, scope.post.clCreateBuffer(scope.context, C.CL_MEM_READ_WRITE, Math.max(1, byteLength)));
    this.byteLength = byteLength;
  }

  get [Symbol.toStringTag](): string {
    return "GpuBuffer";
  }

  read<Into extends TypedArray>(into?: Into, options: TransferOptions = {}): Promise<Into> {
    return abortable(options, ["offset"], async () => {
      const { wait, queue } = this.scope;
      const offset = this.offsetFor(options, 0);
      if (into != null && into[Symbol.toStringTag] !== this.kind.name) {
        fail(C.CL_INVALID_VALUE, `read() fills a ${this.kind.name}, not ${show(into)}`);
      }
      const values = into ?? (allocate(this.kind, this.length - offset) as Into);
      const bytes = Math.min(values.length, this.length - offset) * values.BYTES_PER_ELEMENT;
      if (bytes === 0) await wait.clFinish(queue);
      else await wait.clEnqueueReadBuffer(queue, this.handle, true, offset * values.BYTES_PER_ELEMENT, bytes, values);
      return values;
    });
  }

  write(values: ArrayLike<Values[number]>, options: TransferOptions = {}): Promise<void> {
    return abortable(options, ["offset"], async () => {
      if (!Array.isArray(values) && !isTypedArray(values))
        fail(C.CL_INVALID_VALUE, `write() takes an array, not ${show(values)}`);
      const offset = this.offsetFor(options, values.length) * this.kind.BYTES_PER_ELEMENT;
      const data = convert(this.kind, values, values.length);
      if (data.length > 0)
        await this.scope.wait.clEnqueueWriteBuffer(this.scope.queue, this.handle, false, offset, data.byteLength, data);
    });
  }

  fill(value: Values[number], ...range: never[]): void {
    if (range.length > 0) fail(C.CL_INVALID_VALUE, "fill() takes no range; for a part, use write(values, { offset })");
    const pattern = convert(this.kind, [value], 1);
    if (this.length > 0)
      this.scope.post.clEnqueueFillBuffer(this.scope.queue, this.handle, pattern, 0, this.byteLength);
  }

  copyTo(target: GpuBuffer<Values>): void {
    if (!(target instanceof TypedBuffer) || target.kind.name !== this.kind.name || target.length < this.length) {
      fail(C.CL_INVALID_VALUE, `copyTo() takes a buffer of ${this.kind.name} with at least ${this.length} elements`);
    }
    if (this.length > 0)
      this.scope.post.clEnqueueCopyBuffer(this.scope.queue, this.handle, target.handle, 0, 0, this.byteLength);
  }

  private offsetFor({ offset = 0 }: TransferOptions, count: number): number {
    if (size(offset, "offset") + count > this.length) {
      fail(C.CL_INVALID_VALUE, `${count} elements at offset ${offset} do not fit in a buffer of ${this.length}`);
    }
    return offset;
  }
}

function pixelsOf(source: PixelSource): ImageData {
  if (typeof source !== "object" || source === null || !("width" in source)) {
    fail(C.CL_INVALID_VALUE, `an image is made from ImageData, a canvas, an image or a size, not ${show(source)}`);
  }
  if ("data" in source) {
    if (source.data.BYTES_PER_ELEMENT !== 1) fail(C.CL_INVALID_VALUE, "the ImageData must have 8-bit channels");
    return source;
  }
  const [width, height] =
    "naturalWidth" in source ? [source.naturalWidth, source.naturalHeight] : [source.width, source.height];
  if (!width || !height) fail(C.CL_INVALID_IMAGE_SIZE, "the source has no pixels; await an image's decode() first");
  const context = new OffscreenCanvas(width, height).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  context.drawImage(source, 0, 0);
  return context.getImageData(0, 0, width, height);
}

export class RgbaImage extends Memory implements GpuImage {
  static create(scope: Scope, source: PixelSource | number, height: unknown): RgbaImage {
    if (typeof source === "number") return new RgbaImage(scope, size(source, "width"), size(height, "height"));
    const { width, height: rows, data } = pixelsOf(source);
    const image = new RgbaImage(scope, width, rows);
    scope.post.clEnqueueWriteImage(scope.queue, image.handle, false, [0, 0], [width, rows], 0, 0, snapshot(data));
    return image;
  }

  private constructor(
    scope: Scope,
    readonly width: number,
    readonly height: number,
  ) {
    const format = { channelOrder: C.CL_RGBA, channelType: C.CL_UNORM_INT8 };
    super(scope, scope.post.clCreateImage2D(scope.context, C.CL_MEM_READ_WRITE, format, width, height));
  }

  get [Symbol.toStringTag](): string {
    return "GpuImage";
  }

  read(into?: ImageData, options?: WaitOptions): Promise<ImageData> {
    return abortable(options, [], async () => {
      const pixels = this.requireSize(into ?? new ImageData(this.width, this.height));
      await this.scope.wait.clEnqueueReadImage(
        this.scope.queue,
        this.handle,
        true,
        [0, 0],
        [this.width, this.height],
        0,
        0,
        pixels.data,
      );
      return pixels;
    });
  }

  write(source: PixelSource, options?: WaitOptions): Promise<void> {
    return abortable(options, [], async () => {
      const { data } = this.requireSize(pixelsOf(source));
      await this.scope.wait.clEnqueueWriteImage(
        this.scope.queue,
        this.handle,
        false,
        [0, 0],
        [this.width, this.height],
        0,
        0,
        data,
      );
    });
  }

  async draw(canvas: HTMLCanvasElement | OffscreenCanvas, options?: WaitOptions): Promise<void> {
    const context =
      (canvas as OffscreenCanvas).getContext("2d") ??
      fail(C.CL_INVALID_VALUE, "the canvas has a context other than 2d");
    const pixels = await this.read(undefined, options);
    if (canvas.width !== this.width) canvas.width = this.width;
    if (canvas.height !== this.height) canvas.height = this.height;
    context.putImageData(pixels, 0, 0);
  }

  private requireSize(pixels: ImageData): ImageData {
    if (pixels.width === this.width && pixels.height === this.height) return pixels;
    return fail(
      C.CL_INVALID_IMAGE_SIZE,
      `the image is ${this.width}×${this.height}, not ${pixels.width}×${pixels.height}`,
    );
  }
}
