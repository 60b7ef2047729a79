/** Reads, writes and mappings. */

import { fail } from "../../session/errors.ts";
import { after, type Result } from "../../session/pending.ts";
import * as C from "../../wire/generated/constants.ts";
import { allocate, arrayKind, bytesOf, convert } from "../arrays.ts";
import type { Client } from "../client.ts";
import type { Handlers } from "../generated/handlers.ts";
import { ARRAY_KINDS } from "../generated/tables.ts";
import type { CLMem } from "../handles.ts";
import { imageLayout } from "../images.ts";
import { type Area as AreaOf, Layout } from "../layout.ts";
import { fitsBuffer } from "../memo.ts";
import { checkArea, read } from "../transfer/read.ts";
import { write } from "../transfer/write.ts";
import { enqueue, type Ordering } from "./common.ts";
import { requireReadsCanLand, waitOn } from "./waits.ts";

type Area = AreaOf<CLMem>;
type ArrayHandlers = Pick<Handlers, `clEnqueue${"Read" | "Write"}${(typeof ARRAY_KINDS)[number]}Array`>;

function range(mem: CLMem, command: number, offset: number, size: number): Area {
  return box(mem, command, [offset, 0, 0], [size, 1, 1]);
}

function box(mem: CLMem, command: number, origin: number[], region: number[], rowPitch = 0, slicePitch = 0): Area {
  return { mem, command, origin, region, rowPitch, slicePitch };
}

/** Has the host explain a region that cannot fit, before the page allocates room for it. */
function refuse<Value>(client: Client, ordering: Ordering, area: Area): Result<Value> {
  return after<void, Value>(checkArea(client, ordering, area, 0), () =>
    fail(C.CL_INVALID_VALUE, "the region does not fit"),
  );
}

function readInto(client: Client, ordering: Ordering, area: Area, layout: Layout, blocking: boolean): Result<void> {
  return read(client, ordering, area, layout, blocking, blocking ? null : C.CL_MAP_READ);
}

/**
 * A blocking write normally returns before the device has the bytes, which no program can notice. With an event it
 * could, since in C that is complete on return, so then the write waits.
 */
function writeFrom(client: Client, ordering: Ordering, area: Area, layout: Layout, blocking: boolean): Result<unknown> {
  if (!blocking || !ordering.event) return write(client, ordering, area, layout, blocking);
  requireReadsCanLand(client, [ordering.queue]);
  client.willWait();
  const written = write(client, ordering, area, layout, true);
  const completed = waitOn(client, [ordering.queue], client.ask(["clWaitForEvents", [ordering.event]]));
  return after(written, () => completed);
}

function arrayHandlers(name: string): [string, unknown][] {
  const reader: Handlers["clEnqueueReadUint8Array"] = (client, queue, buffer, offset, count, waitList, event) => {
    const kind = arrayKind(name) as Uint8ArrayConstructor;
    const size = count * kind.BYTES_PER_ELEMENT;
    const ordering = { queue, waitList, event, type: C.CL_COMMAND_READ_BUFFER };
    const area = range(buffer, ordering.type, offset, size);
    if (size > 0 && !fitsBuffer(buffer, offset, size)) return refuse(client, ordering, area);
    const values: Uint8Array = allocate(kind, count);
    return after(readInto(client, ordering, area, new Layout(values, [size]), true), () => values);
  };
  const writer: Handlers["clEnqueueWriteUint8Array"] = (
    client,
    queue,
    buffer,
    offset,
    count,
    values,
    waitList,
    event,
  ) => {
    const bytes = bytesOf(convert(arrayKind(name), values, count));
    const ordering = { queue, waitList, event, type: C.CL_COMMAND_WRITE_BUFFER };
    return write(
      client,
      ordering,
      range(buffer, ordering.type, offset, bytes.length),
      new Layout(bytes, [bytes.length]),
      true,
    );
  };
  return [
    [`clEnqueueRead${name}`, reader],
    [`clEnqueueWrite${name}`, writer],
  ];
}

type Mover = typeof writeFrom;

function bufferHandler(move: Mover, type: number): Handlers["clEnqueueReadBuffer"] {
  return (client, queue, buffer, blocking, offset, size, data, waitList, event) =>
    move(
      client,
      { queue, waitList, event, type },
      range(buffer, type, offset, size),
      new Layout(data, [size]),
      blocking,
    );
}

function rectHandler(move: Mover, type: number): Handlers["clEnqueueReadBufferRect"] {
  return (client, queue, buffer, blocking, origin, dataOrigin, region, rowPitch, slicePitch, ...rest) => {
    const [dataRowPitch, dataSlicePitch, data, waitList, event] = rest;
    const layout = new Layout(data, region, dataRowPitch, dataSlicePitch, dataOrigin);
    return move(
      client,
      { queue, waitList, event, type },
      box(buffer, type, origin, region, rowPitch, slicePitch),
      layout,
      blocking,
    );
  };
}

function imageHandler(move: Mover, type: number): Handlers["clEnqueueReadImage"] {
  return (client, queue, image, blocking, origin, region, rowPitch, slicePitch, data, waitList, event) => {
    const layout = imageLayout(image.image, data, region, rowPitch, slicePitch);
    return move(client, { queue, waitList, event, type }, box(image, type, origin, region), layout, blocking);
  };
}

/** Even a region that is to be overwritten is read, since the page may write only part of it. */
function mapInto(
  client: Client,
  ordering: Ordering,
  area: Area,
  layout: Layout,
  blocking: boolean,
  flags: number,
  mapping = new ArrayBuffer(0),
): Result<ArrayBuffer> {
  if (layout.size === 0) return refuse(client, ordering, area);
  return after(read(client, ordering, area, layout, blocking, flags), () => {
    area.mem.mappings.set(mapping, { flags, origin: area.origin, region: area.region, layout });
    return mapping;
  });
}

function map(
  client: Client,
  ordering: Ordering,
  area: Area,
  size: number,
  blocking: boolean,
  flags: number,
): Result<ArrayBuffer> {
  if (size > area.mem.size) return refuse(client, ordering, area);
  const bytes = allocate(Uint8Array, size);
  return mapInto(client, ordering, area, new Layout(bytes, [size]), blocking, flags, bytes.buffer as ArrayBuffer);
}

export const transferHandlers = {
  ...(Object.fromEntries(ARRAY_KINDS.flatMap((kind) => arrayHandlers(`${kind}Array`))) as ArrayHandlers),
  clEnqueueReadBuffer: bufferHandler(readInto, C.CL_COMMAND_READ_BUFFER),
  clEnqueueWriteBuffer: bufferHandler(writeFrom, C.CL_COMMAND_WRITE_BUFFER),
  clEnqueueReadBufferRect: rectHandler(readInto, C.CL_COMMAND_READ_BUFFER_RECT),
  clEnqueueWriteBufferRect: rectHandler(writeFrom, C.CL_COMMAND_WRITE_BUFFER_RECT),
  clEnqueueReadImage: imageHandler(readInto, C.CL_COMMAND_READ_IMAGE),
  clEnqueueWriteImage: imageHandler(writeFrom, C.CL_COMMAND_WRITE_IMAGE),
  clEnqueueMapBuffer(client, queue, buffer, blocking, flags, offset, size, waitList, event) {
    const type = C.CL_COMMAND_MAP_BUFFER;
    return map(client, { queue, waitList, event, type }, range(buffer, type, offset, size), size, blocking, flags);
  },
  clEnqueueMapImage(client, queue, image, blocking, flags, origin, region, waitList, event) {
    const type = C.CL_COMMAND_MAP_IMAGE;
    const [width = 0, height = 1, depth = 1] = region;
    const rowPitch = width * (image.image?.pixelSize ?? 0);
    const layered = image.facts.get(C.CL_IMAGE_SLICE_PITCH) !== 0;
    const slicePitch = !layered
      ? 0
      : image.image?.type === C.CL_MEM_OBJECT_IMAGE1D_ARRAY
        ? rowPitch
        : rowPitch * height;
    const mapped = map(
      client,
      { queue, waitList, event, type },
      box(image, type, origin, region),
      rowPitch * height * depth,
      blocking,
      flags,
    );
    return after(mapped, (data) => ({ data, rowPitch, slicePitch }));
  },
  mapBufferInto(client, queue, buffer, blocking, flags, offset, size, data, waitList, event) {
    const ordering = { queue, waitList, event, type: C.CL_COMMAND_MAP_BUFFER };
    const area = range(buffer, ordering.type, offset, size);
    return mapInto(client, ordering, area, new Layout(data, [size]), blocking, flags);
  },
  mapImageInto(client, queue, image, blocking, flags, origin, region, rowPitch, slicePitch, data, waitList, event) {
    const ordering = { queue, waitList, event, type: C.CL_COMMAND_MAP_IMAGE };
    const layout = imageLayout(image.image, data, region, rowPitch, slicePitch);
    return mapInto(client, ordering, box(image, ordering.type, origin, region), layout, blocking, flags);
  },
  clEnqueueUnmapMemObject(client, queue, mem, mapped, waitList, event) {
    const buffer = ArrayBuffer.isView(mapped) ? mapped.buffer : mapped;
    const { flags, origin, region, layout } =
      mem.mappings.get(buffer) ?? fail(C.CL_INVALID_VALUE, "mapped is not a live mapping of mem");
    const ordering = { queue, waitList, event, type: C.CL_COMMAND_UNMAP_MEM_OBJECT };
    const area = box(mem, mem.image ? C.CL_COMMAND_WRITE_IMAGE : C.CL_COMMAND_WRITE_BUFFER, origin, region);
    const sent =
      flags > C.CL_MAP_READ
        ? write(client, ordering, area, layout, false)
        : enqueue(client, ordering, ["clEnqueueMarkerWithWaitList", queue]);
    return after(sent, () => mem.mappings.delete(buffer));
  },
} satisfies Partial<Handlers>;
