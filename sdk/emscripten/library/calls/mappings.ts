/** A mapping is a copy in the program's memory: at the object's host pointer if it has one, and else in a new block. */
import type { CLEvent } from "../../../core/index.ts";
import { C, fail } from "../failure.ts";
import { allocate, placeOf, writeIfWanted } from "../heap.ts";
import { beforeUnmap, noteMapped } from "../mirrors/index.ts";
import { adopt, type Entry, entryOf, type Given } from "../objects.ts";
import { runtime } from "../runtime.ts";
import { ask, run, type Steps } from "../steps.ts";
import { waitingFor, watch } from "./events.ts";
import { hostPointerOf } from "./memory.ts";

interface Mapping {
  address: number;
  /** What `cl` takes to unmap it. */
  token: ArrayBuffer;
  /** The bytes may still be on their way when it is unmapped. */
  mayBeLanding: boolean;
  isForWriting: boolean;
}

const mappings = new WeakMap<Entry, Mapping[]>();

function freeBlock(mem: Entry, { address }: { address: number }): void {
  if (!hostPointerOf(mem)) runtime.free(address);
}

/** The region has `size` bytes, and starts at `offset` from a host pointer. `command` maps it into an address. */
function* map(
  mem: Entry,
  offset: number,
  size: number,
  blocking: boolean,
  flags: number,
  command: (address: number) => Steps<ArrayBuffer>,
): Steps<number> {
  // A region that is too large must not fail for want of memory.
  const fits = size <= (yield* ask<number>("clGetMemObjectInfo", mem.handle, C.CL_MEM_SIZE));
  const address = hostPointerOf(mem) ? hostPointerOf(mem) + offset : allocate(fits ? size || 1 : 1);
  try {
    if (!fits) fail(C.CL_INVALID_VALUE, `the region has ${size} bytes, which is more than the object`);
    const token = yield* command(address);
    const list = mappings.get(mem) ?? [];
    mappings.set(mem, list);
    const isForWriting = flags > C.CL_MAP_READ;
    list.push({ address, token, mayBeLanding: !blocking, isForWriting });
    noteMapped(mem, isForWriting, blocking ? size : 0);
  } catch (error) {
    freeBlock(mem, { address });
    throw error;
  }
  if (hostPointerOf(mem)) return address;
  mem.onEnd = () => {
    for (const mapping of mappings.get(mem) ?? []) if (!mapping.mayBeLanding) freeBlock(mem, mapping);
  };
  return address;
}

function* mapImage(
  queue: Given,
  image: Given,
  blocking: boolean,
  flags: number,
  origin: number[] | null,
  region: number[] | null,
  rowPitchAddress: number,
  slicePitchAddress: number,
  waitList: Given[],
  given: CLEvent | null,
): Steps<number> {
  entryOf("queue", queue);
  const mem = entryOf("mem", image);
  const fact = (name: number): Steps<number> => ask("clGetImageInfo", image, name);
  const pixel = yield* fact(C.CL_IMAGE_ELEMENT_SIZE);
  const isLayered = (yield* fact(C.CL_IMAGE_SLICE_PITCH)) > 0;
  if (!origin || !region || !rowPitchAddress || (isLayered && !slicePitchAddress))
    fail(C.CL_INVALID_VALUE, "origin, region or a pointer for a pitch is null");
  const [x, y, z] = origin as [number, number, number];
  const [width, height, depth] = region as [number, number, number];
  // The layers of a one-dimensional array are its second dimension, but lie a slice pitch apart.
  const isRows = isLayered && (yield* fact(C.CL_IMAGE_HEIGHT)) === 0;
  const own = (name: number): number | undefined => mem.answers?.[name] as number | undefined;
  const rowPitch = own(C.CL_IMAGE_ROW_PITCH) ?? width * pixel;
  const slicePitch = own(C.CL_IMAGE_SLICE_PITCH) ?? (isRows ? rowPitch : isLayered ? rowPitch * height : 0);
  const offset = x * pixel + y * (isRows ? slicePitch : rowPitch) + z * slicePitch;
  const address = yield* map(mem, offset, width * pixel * height * depth, blocking, flags, (address) =>
    waitingFor(blocking, given, (blocks, event) =>
      ask(
        "mapImageInto",
        queue,
        image,
        blocks,
        flags,
        origin,
        region,
        rowPitch,
        slicePitch,
        placeOf(address),
        waitList,
        event,
      ),
    ),
  );
  writeIfWanted(rowPitchAddress, runtime.pointerBytes, rowPitch);
  writeIfWanted(slicePitchAddress, runtime.pointerBytes, slicePitch);
  return address;
}

function* unmap(queue: Given, given: Given, address: number, waitList: Given[], event: CLEvent | null): Steps {
  entryOf("queue", queue);
  const mem = entryOf("mem", given);
  const list = mappings.get(mem) ?? [];
  const mapping =
    list.find((one) => one.address === address) ??
    fail(C.CL_INVALID_VALUE, "the pointer is not mapped from this object");
  yield* beforeUnmap(mem, mapping.isForWriting);
  yield* run("clEnqueueUnmapMemObject", queue, given, mapping.token, waitList, event);
  list.splice(list.indexOf(mapping), 1);
  if (!mapping.mayBeLanding) return freeBlock(mem, mapping);
  // The block, or a host pointer that a destructor frees, must last until the map and the unmap have run.
  const handle = yield* ask<CLEvent>("createEvent");
  yield* run("clEnqueueMarkerWithWaitList", queue, event && [event], handle);
  const marker = adopt("event", handle, given);
  yield* watch(handle, C.CL_COMPLETE, () => ({ after: () => freeBlock(mem, mapping) }));
  marker.release();
}

export const mappingHandlers = {
  clEnqueueMapBuffer(
    queue: Given,
    buffer: Given,
    blocking: boolean,
    ...rest: [number, number, number, Given[], CLEvent | null]
  ): Steps<number> {
    const [flags, offset, size, waitList, given] = rest;
    entryOf("queue", queue);
    return map(entryOf("mem", buffer), offset, size, blocking, flags, (address) =>
      waitingFor(blocking, given, (blocks, event) =>
        ask("mapBufferInto", queue, buffer, blocks, flags, offset, size, placeOf(address), waitList, event),
      ),
    );
  },
  clEnqueueMapImage: mapImage,
  clEnqueueUnmapMemObject: unmap,
};
