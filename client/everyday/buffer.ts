/** Buffers of numbers or of structs, and slices of them. */
import { allocate, arrayKind, isTypedArray, type TypedArray, type TypedArrayConstructor } from "../calls/arrays.ts";
import type { CLMem } from "../calls/handles.ts";
import { size } from "../calls/marshal.ts";
import { fail, show } from "../session/errors.ts";
import * as C from "../wire/generated/constants.ts";
import { bitmapOf, colourMapped, DRAW_OPTIONS, paint } from "./drawing.ts";
import { adopt, asKind, firstContents, Memory, readUnlessAborted, release } from "./memory.ts";
import { abortable, requireOptions, type Scope } from "./scope.ts";
import { Struct } from "./struct.ts";
import type * as Public from "./types.ts";

/** One buffer on the device, which its slices share. */
interface Storage {
  handle: CLMem;
  /** The sub-buffers that slices have been passed to kernels as, by their ranges. */
  parts: Map<string, CLMem>;
}

export abstract class ElementBuffer<Kind extends { name: string }> extends Memory {
  readonly byteLength: number;
  protected readonly storage: Storage;

  /** `start` is in bytes. */
  constructor(
    protected readonly scope: Scope,
    readonly kind: Kind,
    protected readonly stride: number,
    readonly length: number,
    storage?: Storage,
    protected readonly start = 0,
    private readonly isSlice = storage !== undefined,
  ) {
    super();
    this.byteLength = length * stride;
    const { name, maxBufferBytes } = scope.device;
    if (this.byteLength > maxBufferBytes) {
      fail(
        C.CL_INVALID_BUFFER_SIZE,
        `${this.byteLength} bytes is more than the ${maxBufferBytes} that ${name} takes in one buffer`,
      );
    }
    // OpenCL has no empty buffers, and arrays can be empty.
    this.storage = storage ?? {
      handle: adopt(scope, scope.post.clCreateBuffer(scope.context, C.CL_MEM_READ_WRITE, Math.max(1, this.byteLength))),
      parts: new Map(),
    };
  }

  get [Symbol.toStringTag](): string {
    return "GpuBuffer";
  }

  get handle(): CLMem {
    const { scope, storage, start, byteLength, isSlice } = this.unwrapped();
    if (!isSlice || byteLength === 0) return storage.handle;
    if (start % scope.alignment !== 0) {
      const detail = `a slice for a kernel must start at a multiple of ${scope.alignment} bytes on this device, and this one starts at ${start}`;
      fail(C.CL_MISALIGNED_SUB_BUFFER_OFFSET, `${detail}; pass the whole buffer and an index instead`);
    }
    const key = `${start} ${byteLength}`;
    const region = { origin: start, size: byteLength };
    const part =
      storage.parts.get(key) ??
      scope.owned.add(scope.post.clCreateSubBuffer(storage.handle, 0, C.CL_BUFFER_CREATE_TYPE_REGION, region));
    storage.parts.set(key, part);
    return part;
  }

  /** A slice owns no memory, so disposing of one does nothing. */
  dispose(): void {
    if (this.isSlice) return;
    this.scope.order.post(() => {
      for (const handle of [...this.storage.parts.values(), this.storage.handle]) release(handle);
    });
  }

  slice(start = 0, end = this.length): this {
    const [from, to] = [start, end].map((place) =>
      size(place < 0 ? place + this.length : place, "a slice's bound"),
    ) as [number, number];
    const at = this.place(from, size(to - from, "a slice's length"));
    const Same = this.constructor as new (...values: unknown[]) => this;
    return new Same(this.scope, this.kind, this.stride, to - from, this.storage, at);
  }

  copyTo(target: ElementBuffer<Kind>, options: Public.CopyOptions = {}): void {
    requireOptions(options, ["offset", "sourceOffset", "length"]);
    const { offset = 0, sourceOffset = 0, length = Math.max(0, this.length - sourceOffset) } = options;
    if (
      !(target instanceof ElementBuffer) ||
      target.kind.name !== this.kind.name ||
      target.stride !== this.stride ||
      target.length < length
    ) {
      fail(C.CL_INVALID_VALUE, `copyTo() takes a buffer of ${this.kind.name} with at least ${length} elements`);
    }
    const [from, to] = [this.place(sourceOffset, length), target.place(offset, length)];
    if (length > 0)
      this.scope.post.clEnqueueCopyBuffer(
        this.scope.queue,
        this.storage.handle,
        target.storage.handle,
        from,
        to,
        length * this.stride,
      );
  }

  /** Sends first contents, which the caller may change at once. */
  holding(data: TypedArray): this {
    if (data.length > 0)
      this.scope.post.clEnqueueWriteBuffer(
        this.scope.queue,
        this.storage.handle,
        false,
        0,
        data.byteLength,
        firstContents(data),
      );
    return this;
  }

  /** Where a range of elements starts in the storage, in bytes. */
  protected place(offset: number, count: number): number {
    if (size(offset, "offset") + size(count, "length") > this.length) {
      fail(C.CL_INVALID_VALUE, `${count} elements at offset ${offset} do not fit in a buffer of ${this.length}`);
    }
    return this.start + offset * this.stride;
  }

  protected async readInto(data: TypedArray, at: number, count: number): Promise<void> {
    const { wait, queue } = this.scope;
    await (count === 0
      ? wait.clFinish(queue)
      : wait.clEnqueueReadBuffer(queue, this.storage.handle, true, at, count * this.stride, data));
  }

  protected async writeFrom(data: TypedArray, offset = 0): Promise<void> {
    const at = this.place(offset, data.byteLength / this.stride);
    if (data.length > 0)
      await this.scope.wait.clEnqueueWriteBuffer(
        this.scope.queue,
        this.storage.handle,
        false,
        at,
        data.byteLength,
        data,
      );
  }
}

export class TypedBuffer<Values extends TypedArray> extends ElementBuffer<TypedArrayConstructor> {
  read<Into extends TypedArray>(into?: Into, options: Public.TransferOptions = {}): Promise<Into> {
    return abortable(options, ["offset"], async () => {
      const { offset = 0 } = options;
      const at = this.place(offset, 0);
      if (into != null && into[Symbol.toStringTag] !== this.kind.name) {
        fail(C.CL_INVALID_VALUE, `read() fills a ${this.kind.name}, not ${show(into)}`);
      }
      const values = into ?? (allocate(this.kind, this.length - offset) as Into);
      const count = Math.min(values.length, this.length - offset);
      const signal = into ? options.signal : undefined;
      await readUnlessAborted(values.subarray(0, count), signal, (target) => this.readInto(target, at, count));
      return values;
    });
  }

  write(values: ArrayLike<Values[number]>, options: Public.TransferOptions = {}): Promise<void> {
    return abortable(options, ["offset"], async () => this.writeFrom(asKind(this.kind, values), options.offset));
  }

  fill(value: Values[number], options: Public.FillOptions = {}): void {
    requireOptions(options, ["offset", "length"]);
    const { offset = 0, length = Math.max(0, this.length - offset) } = options;
    const [pattern, at] = [asKind(this.kind, [value]), this.place(offset, length)];
    if (length > 0)
      this.scope.post.clEnqueueFillBuffer(this.scope.queue, this.storage.handle, pattern, at, length * this.stride);
  }

  draw(canvas: Public.Canvas, options: Public.DrawOptions & { width: number }): Promise<void> {
    return abortable(options, ["width", ...DRAW_OPTIONS], async () => {
      const width = size(options?.width, "width");
      if (this.length === 0 || this.length % width !== 0)
        fail(C.CL_INVALID_VALUE, `${this.length} elements do not make rows of width ${width}`);
      const shape = { kind: this.kind.name, width, height: this.length / width };
      const bitmap = bitmapOf(this.scope, this.storage.handle, this.start, shape, options);
      const pixels = bitmap ? await bitmap : colourMapped(await this.read(), width, options);
      options.signal?.throwIfAborted();
      paint(canvas, pixels);
    });
  }
}

export class StructBuffer extends ElementBuffer<Struct> {
  read(options: Public.TransferOptions = {}): Promise<object[]> {
    return abortable(options, ["offset"], async () => {
      const { offset = 0 } = options;
      const at = this.place(offset, 0);
      const bytes = allocate(Uint8Array, (this.length - offset) * this.stride);
      await this.readInto(bytes, at, this.length - offset);
      return this.kind.unpack(bytes);
    });
  }

  write(records: readonly object[], options: Public.TransferOptions = {}): Promise<void> {
    return abortable(options, ["offset"], async () => this.writeFrom(this.kind.pack(records), options.offset));
  }
}

export async function reserveBuffer(scope: Scope, bytes: number): Promise<Memory> {
  const handle = await scope.wait.clCreateBuffer(scope.context, C.CL_MEM_READ_WRITE, Math.max(1, size(bytes, "bytes")));
  return new TypedBuffer(scope, Uint8Array, 1, bytes, { handle: adopt(scope, handle), parts: new Map() }, 0, false);
}

export function createBuffer(scope: Scope, source: unknown, second: unknown): Memory {
  if (source instanceof Struct) {
    const given = Array.isArray(second) ? source.pack(second) : undefined;
    const buffer = new StructBuffer(
      scope,
      source,
      source.byteLength,
      size(given ? (second as []).length : second, "length"),
    );
    return given ? buffer.holding(given) : buffer;
  }
  if (isTypedArray(source)) {
    if (second !== undefined && second !== source.length)
      fail(C.CL_INVALID_VALUE, `a buffer has the length of its array, ${source.length}, not ${show(second)}`);
    return new TypedBuffer(
      scope,
      arrayKind(source[Symbol.toStringTag]),
      source.BYTES_PER_ELEMENT,
      source.length,
    ).holding(source);
  }
  if (typeof source !== "function" || !("BYTES_PER_ELEMENT" in source)) {
    const forms = "gpu.buffer(new Float32Array(values)) or gpu.buffer(Float32Array, length)";
    fail(C.CL_INVALID_VALUE, `a buffer needs its element type, which ${show(source)} does not give; write ${forms}`);
  }
  const kind = source as TypedArrayConstructor;
  return new TypedBuffer(scope, kind, kind.BYTES_PER_ELEMENT, size(second, "length"));
}
