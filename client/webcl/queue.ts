/** WebCLCommandQueue. Each command checks its objects, then its events, and leaves the ranges to the client. */

import type { CLCommandQueue, CLEvent } from "../calls/handles.ts";
import * as CL from "../wire/generated/constants.ts";
import { toElementBytes, toEnum, toOptionalCallback, toQuery, toSequence, toSize, toSizes, toView } from "./convert.ts";
import type { Owner } from "./devices.ts";
import { toEmptyEvent, toWaitList } from "./events.ts";
import { Kernel } from "./kernel.ts";
import { Buffer, Image, MemoryObject } from "./memory.ts";
import { type Class, Resource, unwrap } from "./objects.ts";
import {
  checkPicture,
  isCanvas,
  isPicture,
  PIXEL_BYTES,
  type Picture,
  paintAfter,
  paintArrived,
  pixelsOf,
  startPainting,
} from "./pictures.ts";
import { overlap, toImageOrigin, toImageRegion, toRange } from "./regions.ts";
import { asyncCalls, calls, fail, invoke, refuseInCallback, whenEnded } from "./runtime.ts";

/** The last two arguments of the client's enqueue calls. */
type Events = [waitList: CLEvent[], event: CLEvent | null];
type Transfer = (blocking: boolean, data: ArrayBufferView, ...events: Events) => unknown;

export class CommandQueue extends Resource<CLCommandQueue> {
  readonly invalid = "INVALID_COMMAND_QUEUE";
  protected override readonly namedFirst = MemoryObject;
  declare context: Owner;

  private own<Found extends Resource>(
    type: Class<Found>,
    value: unknown,
    what: string,
    error = "INVALID_MEM_OBJECT",
  ): Found["handle"] {
    const found = unwrap(type, value, what, error);
    if (found.context !== this.context) fail("INVALID_CONTEXT", `${what} is of another context than the queue.`);
    return found.handle;
  }

  /** Issues a command, given the page's `eventWaitList` and `event`. The event stays empty if the command throws. */
  private enqueue([eventWaitList, event]: unknown[], issue: (...events: Events) => unknown, blocking = false): void {
    if (blocking) refuseInCallback("A blocking read or write");
    const list = eventWaitList == null ? [] : toSequence(eventWaitList, "eventWaitList");
    const waits = toWaitList(list, this.context, blocking ? "now" : "queue").map(({ handle }) => handle);
    const empty = event == null ? null : toEmptyEvent(event);
    issue(waits, empty?.handle ?? null);
    if (empty) empty.context = this.context;
  }

  private write(blockingWrite: unknown, [source, ...events]: unknown[], issue: Transfer): void {
    const blocking = Boolean(blockingWrite);
    if (isPicture(source)) checkPicture(this.context, source);
    const data = isPicture(source) ? pixelsOf(source) : toView(source);
    this.enqueue(events, (...given) => issue(blocking, data, ...given), blocking);
  }

  private read(blockingRead: unknown, [target, ...events]: unknown[], issue: Transfer): void {
    const blocking = Boolean(blockingRead);
    if (isCanvas(target)) checkPicture(this.context, target);
    const painting = isCanvas(target) ? startPainting(target) : null;
    const data = painting?.pixels ?? toView(target);
    const command = (waitList: CLEvent[], event: CLEvent | null) => {
      if (blocking || !painting) {
        issue(blocking, data, waitList, event);
        return;
      }
      const read = event ?? calls.createEvent();
      issue(false, data, waitList, read);
      if (event) calls.clRetainEvent(event);
      paintAfter(read, painting);
    };
    this.enqueue(events, command, blocking);
    if (!blocking) return;
    paintArrived();
    painting?.paint();
  }

  private transfer(direction: "Read" | "Write", blocking: unknown, rest: unknown[], issue: Transfer): void {
    if (direction === "Read") this.read(blocking, rest, issue);
    else this.write(blocking, rest, issue);
  }

  private transferBuffer(direction: "Read" | "Write", [buffer, blocking, offset, size, ...rest]: unknown[]): void {
    const mem = this.own(Buffer, buffer, "buffer");
    const whole = direction === "Write" && isPicture(size);
    this.transfer(direction, blocking, whole ? [size, ...rest] : rest, (blocks, data, ...events) => {
      const bytes = whole ? data.byteLength : toElementBytes(size, "numBytes", data);
      const start = toSize(offset, "bufferOffset");
      calls[`clEnqueue${direction}Buffer`](this.handle, mem, blocks, start, bytes, data, ...events);
    });
  }

  private transferRect(direction: "Read" | "Write", values: unknown[]): void {
    const [buffer, blocking, bufferOrigin, hostOrigin, region, rowPitch, slicePitch, ...rest] = values;
    const mem = this.own(Buffer, buffer, "buffer");
    const [hostRowPitch, hostSlicePitch, ...last] = isPicture(rest[0]) ? [0, 0, ...rest] : rest;
    this.transfer(direction, blocking, last, (blocks, data, ...events) =>
      calls[`clEnqueue${direction}BufferRect`](
        this.handle,
        mem,
        blocks,
        toSizes(bufferOrigin, 3, "bufferOrigin"),
        toSizes(hostOrigin, 3, "hostOrigin"),
        toSizes(region, 3, "region"),
        toSize(rowPitch, "bufferRowPitch"),
        toSize(slicePitch, "bufferSlicePitch"),
        toElementBytes(hostRowPitch, "hostRowPitch", data),
        toElementBytes(hostSlicePitch, "hostSlicePitch", data),
        data,
        ...events,
      ),
    );
  }

  private transferImage(direction: "Read" | "Write", [image, blocking, origin, region, ...rest]: unknown[]): void {
    const mem = this.own(Image, image, "image");
    const pitchOf = (picture: Picture) => picture.width * PIXEL_BYTES;
    const [hostRowPitch, ...last] = isPicture(rest[0]) ? [pitchOf(rest[0]), ...rest] : rest;
    this.transfer(direction, blocking, last, (blocks, data, ...events) => {
      const box = [toImageOrigin(origin, "origin"), toImageRegion(region, "region")] as const;
      const pitch = toElementBytes(hostRowPitch, "hostRowPitch", data);
      calls[`clEnqueue${direction}Image`](this.handle, mem, blocks, ...box, pitch, 0, data, ...events);
    });
  }

  enqueueReadBuffer(...values: unknown[]): void {
    this.transferBuffer("Read", values);
  }

  enqueueWriteBuffer(...values: unknown[]): void {
    this.transferBuffer("Write", values);
  }

  enqueueReadBufferRect(...values: unknown[]): void {
    this.transferRect("Read", values);
  }

  enqueueWriteBufferRect(...values: unknown[]): void {
    this.transferRect("Write", values);
  }

  enqueueReadImage(...values: unknown[]): void {
    this.transferImage("Read", values);
  }

  enqueueWriteImage(...values: unknown[]): void {
    this.transferImage("Write", values);
  }

  enqueueCopyBuffer(...[source, target, srcOffset, dstOffset, numBytes, ...rest]: unknown[]): void {
    const mems = [this.own(Buffer, source, "srcBuffer"), this.own(Buffer, target, "dstBuffer")] as const;
    this.enqueue(rest, (...events) => {
      const offsets = [toSize(srcOffset, "srcOffset"), toSize(dstOffset, "dstOffset")] as const;
      calls.clEnqueueCopyBuffer(this.handle, ...mems, ...offsets, toSize(numBytes, "numBytes"), ...events);
    });
  }

  enqueueCopyBufferRect(...[source, target, srcOrigin, dstOrigin, region, ...rest]: unknown[]): void {
    const mems = [this.own(Buffer, source, "srcBuffer"), this.own(Buffer, target, "dstBuffer")] as const;
    const [srcRowPitch, srcSlicePitch, dstRowPitch, dstSlicePitch, ...last] = rest;
    this.enqueue(last, (...events) =>
      calls.clEnqueueCopyBufferRect(
        this.handle,
        ...mems,
        toSizes(srcOrigin, 3, "srcOrigin"),
        toSizes(dstOrigin, 3, "dstOrigin"),
        toSizes(region, 3, "region"),
        toSize(srcRowPitch, "srcRowPitch"),
        toSize(srcSlicePitch, "srcSlicePitch"),
        toSize(dstRowPitch, "dstRowPitch"),
        toSize(dstSlicePitch, "dstSlicePitch"),
        ...events,
      ),
    );
  }

  enqueueCopyImage(...[source, target, srcOrigin, dstOrigin, region, ...rest]: unknown[]): void {
    const mems = [this.own(Image, source, "srcImage"), this.own(Image, target, "dstImage")] as const;
    this.enqueue(rest, (...events) => {
      const origins = [toImageOrigin(srcOrigin, "srcOrigin"), toImageOrigin(dstOrigin, "dstOrigin")] as const;
      const size = toImageRegion(region, "region");
      if (source === target && overlap(...origins, size)) fail("MEM_COPY_OVERLAP", "The two regions overlap.");
      calls.clEnqueueCopyImage(this.handle, ...mems, ...origins, size, ...events);
    });
  }

  enqueueCopyImageToBuffer(...[source, target, srcOrigin, srcRegion, dstOffset, ...rest]: unknown[]): void {
    const mems = [this.own(Image, source, "srcImage"), this.own(Buffer, target, "dstBuffer")] as const;
    this.enqueue(rest, (...events) => {
      const box = [toImageOrigin(srcOrigin, "srcOrigin"), toImageRegion(srcRegion, "srcRegion")] as const;
      calls.clEnqueueCopyImageToBuffer(this.handle, ...mems, ...box, toSize(dstOffset, "dstOffset"), ...events);
    });
  }

  enqueueCopyBufferToImage(...[source, target, srcOffset, dstOrigin, dstRegion, ...rest]: unknown[]): void {
    const mems = [this.own(Buffer, source, "srcBuffer"), this.own(Image, target, "dstImage")] as const;
    this.enqueue(rest, (...events) => {
      const box = [toImageOrigin(dstOrigin, "dstOrigin"), toImageRegion(dstRegion, "dstRegion")] as const;
      calls.clEnqueueCopyBufferToImage(this.handle, ...mems, toSize(srcOffset, "srcOffset"), ...box, ...events);
    });
  }

  enqueueNDRangeKernel(...[kernel, workDim, offset, global, local, ...rest]: unknown[]): void {
    const handle = this.own(Kernel, kernel, "kernel", "INVALID_KERNEL");
    this.enqueue(rest, (...events) =>
      calls.clEnqueueNDRangeKernel(this.handle, handle, ...toRange(toEnum(workDim), offset, global, local), ...events),
    );
  }

  enqueueMarker(event: unknown): void {
    toEmptyEvent(event);
    this.enqueue([null, event], (...events) => calls.clEnqueueMarkerWithWaitList(this.handle, ...events));
  }

  enqueueBarrier(): void {
    calls.clEnqueueBarrier(this.handle);
  }

  enqueueWaitForEvents(eventWaitList: unknown): void {
    const list = toSequence(eventWaitList, "eventWaitList");
    if (list.length === 0) fail("INVALID_VALUE", "eventWaitList is empty.");
    this.enqueue([list], (waitList) => calls.clEnqueueWaitForEvents(this.handle, waitList));
  }

  finish(whenFinished: unknown): void {
    const callback = toOptionalCallback(whenFinished);
    if (callback) {
      whenEnded(asyncCalls.clFinish(this.handle), () => {
        paintArrived();
        if (!this.released) invoke(callback);
      });
    } else {
      refuseInCallback("finish without a callback");
      calls.clFinish(this.handle);
      paintArrived();
    }
  }

  flush(): void {
    calls.clFlush(this.handle);
  }

  getInfo(query: unknown): unknown {
    return calls.clGetCommandQueueInfo(this.handle, toQuery(query, CL.CL_QUEUE_CONTEXT, CL.CL_QUEUE_PROPERTIES));
  }

  protected free(): void {
    calls.clReleaseCommandQueue(this.handle);
  }
}
