/**
 * Reads and writes the device's copy of an object at a host pointer. That happens on a queue of the library's own,
 * because a CPU's own access to shared memory waits for none of the program's commands.
 */
import { C } from "../failure.ts";
import { type Entry, releaseHandle } from "../objects.ts";
import { ask, run, type Steps } from "../steps.ts";

export type Triple = [number, number, number];

/** How the object lies in the program's memory. A buffer is one row of pixels of one byte. */
export interface Shape {
  address: number;
  pixel: number;
  region: Triple;
  rowPitch: number;
  slicePitch: number;
}

const RESTRICTIONS = C.CL_MEM_HOST_NO_ACCESS | C.CL_MEM_HOST_READ_ONLY | C.CL_MEM_HOST_WRITE_ONLY;
const queues = new WeakMap<Entry, object | null>();

/** Returns null for a context without a CPU. */
function* queueFor(context: Entry): Steps<object | null> {
  for (const device of yield* ask<object[]>("clGetContextInfo", context.handle, C.CL_CONTEXT_DEVICES)) {
    const type = yield* ask<number>("clGetDeviceInfo", device, C.CL_DEVICE_TYPE);
    if (!(type & C.CL_DEVICE_TYPE_CPU)) continue;
    const queue = yield* ask<object>("clCreateCommandQueue", context.handle, device, 0);
    context.onEnd = () => releaseHandle("queue", queue);
    return queue;
  }
  return null;
}

export class DeviceCopy {
  private constructor(
    private readonly mem: Entry,
    private readonly queue: object,
  ) {}

  /** Returns undefined if no device of the object's context is a CPU. */
  static *onCpu(mem: Entry): Steps<DeviceCopy | undefined> {
    const context = mem.parents[0] as Entry;
    if (!queues.has(context)) queues.set(context, yield* queueFor(context));
    const queue = queues.get(context);
    return queue ? new DeviceCopy(mem, queue) : undefined;
  }

  /** Fills `bytes` with the whole object, without padding. */
  *read(region: Triple, bytes: Uint8Array): Steps {
    const { queue, mem } = this;
    const origin = [0, 0, 0];
    if (this.isRestricted) {
      yield* this.withBuffer(bytes, function* (buffer) {
        if (mem.isImage) yield* run("clEnqueueCopyImageToBuffer", queue, mem.handle, buffer, origin, region, 0);
        else yield* run("clEnqueueCopyBuffer", queue, mem.handle, buffer, 0, 0, bytes.length);
        yield* run("clEnqueueReadBuffer", queue, buffer, true, 0, bytes.length, bytes);
      });
    } else if (mem.isImage) yield* run("clEnqueueReadImage", queue, mem.handle, true, origin, region, 0, 0, bytes);
    else yield* run("clEnqueueReadBuffer", queue, mem.handle, true, 0, bytes.length, bytes);
  }

  /** The device has the bytes after `finish`. */
  *write(origin: Triple, region: Triple, bytes: Uint8Array): Steps {
    const { queue, mem } = this;
    if (this.isRestricted) {
      yield* this.withBuffer(bytes, (buffer) =>
        mem.isImage
          ? run("clEnqueueCopyBufferToImage", queue, buffer, mem.handle, 0, origin, region)
          : run("clEnqueueCopyBuffer", queue, buffer, mem.handle, 0, origin[0], bytes.length),
      );
    } else if (mem.isImage) yield* run("clEnqueueWriteImage", queue, mem.handle, false, origin, region, 0, 0, bytes);
    else yield* run("clEnqueueWriteBuffer", queue, mem.handle, false, origin[0], bytes.length, bytes);
  }

  finish(): Steps {
    return run("clFinish", this.queue);
  }

  /** These flags forbid reads or writes, but allow copies. */
  private get isRestricted(): boolean {
    return ((this.mem.answers?.[C.CL_MEM_FLAGS] as number) & RESTRICTIONS) !== 0;
  }

  private *withBuffer(bytes: Uint8Array, use: (buffer: object) => Steps): Steps {
    const context = this.mem.parents[0]?.handle;
    const buffer = yield* ask<object>("clCreateBuffer", context, C.CL_MEM_COPY_HOST_PTR, bytes.length, bytes);
    try {
      yield* use(buffer);
    } finally {
      releaseHandle("mem", buffer);
    }
  }
}
