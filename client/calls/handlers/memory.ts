/** Creates buffers and images. */

import { fail } from "../../session/errors.ts";
import { after, Pending, type Result } from "../../session/pending.ts";
import type { Call } from "../../session/request.ts";
import { MAX_DATA } from "../../wire/frames.ts";
import * as C from "../../wire/generated/constants.ts";
import type { Client } from "../client.ts";
import type { ImageDescription } from "../descriptions.ts";
import type { Handlers } from "../generated/handlers.ts";
import { type CLContext, CLMem } from "../handles.ts";
import { imageLayout, pixelSizeOf } from "../images.ts";
import { type Area, bytesNow, Layout, wholeArea } from "../layout.ts";
import { initialize } from "../transfer/write.ts";
import type { ImageFormat, TransferData } from "../values.ts";
import { create, info, newRef, onDestruction, orRelease, propertyMap, refOf, releaser, retain } from "./common.ts";

const KERNEL_ACCESS = C.CL_MEM_READ_WRITE | C.CL_MEM_WRITE_ONLY | C.CL_MEM_READ_ONLY;
const HOST_ACCESS = C.CL_MEM_HOST_WRITE_ONLY | C.CL_MEM_HOST_READ_ONLY | C.CL_MEM_HOST_NO_ACCESS;
const PLACEMENT = C.CL_MEM_ALLOC_HOST_PTR | C.CL_MEM_COPY_HOST_PTR;

function newMem(
  client: Client,
  context: CLContext,
  type: number,
  flags: number,
  size: number,
  parent: CLMem | null,
): CLMem {
  const inherited = (group: number): number => (parent && !(flags & group) ? parent.flags & group : 0);
  const mem = new CLMem(newRef(client, context, parent), context);
  const allFlags = flags + inherited(KERNEL_ACCESS) + inherited(HOST_ACCESS) + inherited(PLACEMENT);
  Object.assign(mem, { size, parent, flags: allFlags });
  return mem.know({
    [C.CL_MEM_TYPE]: type,
    [C.CL_MEM_FLAGS]: mem.flags,
    [C.CL_MEM_SIZE]: size,
    [C.CL_MEM_OFFSET]: 0,
    [C.CL_MEM_CONTEXT]: context,
    [C.CL_MEM_ASSOCIATED_MEMOBJECT]: parent,
    [C.CL_MEM_HOST_PTR]: null,
    [C.CL_MEM_USES_SVM_POINTER]: false,
    [C.CL_MEM_PROPERTIES]: [],
  });
}

/** The bytes to start with. With `CL_MEM_USE_HOST_PTR` there are none, and the host refuses. */
function initialBytes(flags: number, data: TransferData | null): TransferData | null {
  if (flags & C.CL_MEM_USE_HOST_PTR) return null;
  if (Boolean(flags & C.CL_MEM_COPY_HOST_PTR) !== (data !== null)) {
    fail(C.CL_INVALID_HOST_PTR, "data and the flag CL_MEM_COPY_HOST_PTR must be given together");
  }
  return data;
}

function createFilled(client: Client, call: Call, area: Area<CLMem>, layout: Layout | null): Result<CLMem> {
  const { mem } = area;
  // Large contents make the caller wait, so that is checked before the object is made.
  if (layout && layout.size > MAX_DATA) orRelease(refOf(mem), () => client.willWait());
  const created = create(client, mem, call, { bytes: mem.parent ? 0 : mem.size });
  if (!layout) return created;
  // Nothing can name the object before the caller has it, so its contents can wait for the verdict. As for any write,
  // their values are taken during the call.
  const blocks = client.mode === "blocking";
  const source = client.borrowing.sourceOf(
    created instanceof Pending && !blocks ? layout.snapshotIfSmall() : layout,
    blocks,
  );
  return after(created, () => after(initialize(client, area, source), () => mem));
}

function createBuffer(
  client: Client,
  context: CLContext,
  flags: number,
  size: number,
  data: TransferData | null,
): Result<CLMem> {
  const bytes = initialBytes(flags, data);
  const length = bytes ? bytesNow(bytes).length : size;
  if (length < size) fail(C.CL_INVALID_HOST_PTR, `size is ${size}, and data has ${length} bytes`);
  const mem = newMem(client, context, C.CL_MEM_OBJECT_BUFFER, flags, size, null);
  const area = wholeArea(mem, C.CL_COMMAND_WRITE_BUFFER, [size, 1, 1]);
  return createFilled(client, ["createBuffer", mem, context, flags, size], area, bytes && new Layout(bytes, [size]));
}

function extentOf({ type, width, height = 0, depth = 0, arraySize = 0 }: ImageDescription): number[] {
  const extents: Record<number, number[]> = {
    [C.CL_MEM_OBJECT_IMAGE1D]: [width, 1, 1],
    [C.CL_MEM_OBJECT_IMAGE1D_BUFFER]: [width, 1, 1],
    [C.CL_MEM_OBJECT_IMAGE1D_ARRAY]: [width, arraySize, 1],
    [C.CL_MEM_OBJECT_IMAGE2D]: [width, height, 1],
    [C.CL_MEM_OBJECT_IMAGE2D_ARRAY]: [width, height, arraySize],
    [C.CL_MEM_OBJECT_IMAGE3D]: [width, height, depth],
  };
  return (
    extents[type] ??
    fail(C.CL_INVALID_IMAGE_DESCRIPTOR, `type ${type} is not an image type such as CL_MEM_OBJECT_IMAGE2D`)
  );
}

function createImage(
  client: Client,
  context: CLContext,
  flags: number,
  format: ImageFormat,
  description: ImageDescription,
  data: TransferData | null,
): Result<CLMem> {
  const { type, rowPitch = 0, slicePitch = 0, buffer = null } = description;
  const extent = extentOf(description);
  const [width = 0, height = 0, depth = 0] = extent;
  const image = { type, format, pixelSize: pixelSizeOf(format) };
  const bytes = initialBytes(flags, data);
  if (!data && (rowPitch || slicePitch))
    fail(C.CL_INVALID_IMAGE_DESCRIPTOR, "a pitch describes data, and there is none");
  const layout = bytes && imageLayout(image, bytes, extent, rowPitch, slicePitch);
  const row = width * image.pixelSize;
  const mem = newMem(client, context, type, flags, row * height * depth, buffer);
  const [isRows, isLayers, is3D] = [
    C.CL_MEM_OBJECT_IMAGE1D_ARRAY,
    C.CL_MEM_OBJECT_IMAGE2D_ARRAY,
    C.CL_MEM_OBJECT_IMAGE3D,
  ].map((other) => type === other);
  mem.image = image;
  mem.know({
    [C.CL_IMAGE_FORMAT]: format,
    [C.CL_IMAGE_ELEMENT_SIZE]: image.pixelSize,
    [C.CL_IMAGE_ROW_PITCH]: row,
    [C.CL_IMAGE_SLICE_PITCH]: isRows ? row : isLayers || is3D ? row * height : 0,
    [C.CL_IMAGE_WIDTH]: width,
    [C.CL_IMAGE_HEIGHT]: isLayers || is3D || type === C.CL_MEM_OBJECT_IMAGE2D ? height : 0,
    [C.CL_IMAGE_DEPTH]: is3D ? depth : 0,
    [C.CL_IMAGE_ARRAY_SIZE]: isRows ? height : isLayers ? depth : 0,
    [C.CL_IMAGE_BUFFER]: buffer,
    [C.CL_IMAGE_NUM_MIP_LEVELS]: 0,
    [C.CL_IMAGE_NUM_SAMPLES]: 0,
  });
  const area = wholeArea(mem, C.CL_COMMAND_WRITE_IMAGE, extent);
  const call: Call = [
    "createImage",
    mem,
    context,
    flags,
    format.channelOrder,
    format.channelType,
    type,
    extent,
    buffer,
  ];
  return createFilled(client, call, area, layout);
}

/** OpenCL 3.0 defines no properties of memory objects. */
function withProperties(properties: number[] | null, make: () => Result<CLMem>): Result<CLMem> {
  propertyMap(properties, [], C.CL_INVALID_PROPERTY);
  return after(make(), (mem) => mem.know({ [C.CL_MEM_PROPERTIES]: properties ?? [] }));
}

const isImageQuery = (name: number): boolean => name >= C.CL_IMAGE_FORMAT && name <= C.CL_IMAGE_NUM_SAMPLES;

export const memoryHandlers = {
  clCreateBuffer: createBuffer,
  clCreateBufferWithProperties: (client, context, properties, flags, size, data) =>
    withProperties(properties, () => createBuffer(client, context, flags, size, data)),
  clCreateSubBuffer(client, buffer, flags, type, { origin, size }) {
    if (type !== C.CL_BUFFER_CREATE_TYPE_REGION) fail(C.CL_INVALID_VALUE, "type must be CL_BUFFER_CREATE_TYPE_REGION");
    const mem = newMem(client, buffer.context, C.CL_MEM_OBJECT_BUFFER, flags, size, buffer).know({
      [C.CL_MEM_OFFSET]: origin,
    });
    return create(client, mem, ["createSubBuffer", mem, buffer, flags, origin, size]);
  },
  clCreateImage: createImage,
  clCreateImageWithProperties: (client, context, properties, flags, format, description, data) =>
    withProperties(properties, () => createImage(client, context, flags, format, description, data)),
  clCreateImage2D: (client, context, flags, format, width, height, rowPitch, data) =>
    createImage(
      client,
      context,
      flags,
      format,
      { type: C.CL_MEM_OBJECT_IMAGE2D, width, height, rowPitch: rowPitch ?? 0 },
      data,
    ),
  clCreateImage3D(client, context, flags, format, width, height, depth, rowPitch, slicePitch, data) {
    const pitches = { rowPitch: rowPitch ?? 0, slicePitch: slicePitch ?? 0 };
    return createImage(
      client,
      context,
      flags,
      format,
      { type: C.CL_MEM_OBJECT_IMAGE3D, width, height, depth, ...pitches },
      data,
    );
  },
  clRetainMemObject: retain,
  clReleaseMemObject: releaser(C.CL_INVALID_MEM_OBJECT),
  clGetSupportedImageFormats: (client, context, flags, type) =>
    client.ask(["clGetSupportedImageFormats", context, flags, type]),
  clGetMemObjectInfo(client, mem, name) {
    if (isImageQuery(name)) fail(C.CL_INVALID_VALUE, "that is a query of clGetImageInfo");
    return name === C.CL_MEM_MAP_COUNT ? mem.mappings.size : info(client, mem, name, C.CL_MEM_REFERENCE_COUNT);
  },
  clGetImageInfo(client, image, name) {
    if (!image.image) fail(C.CL_INVALID_MEM_OBJECT, "image is a buffer, not an image");
    if (!isImageQuery(name)) fail(C.CL_INVALID_VALUE, `0x${name.toString(16)} is not one of the CL_IMAGE_ queries`);
    return info(client, image, name, null);
  },
  clSetMemObjectDestructorCallback: onDestruction,
} satisfies Partial<Handlers>;
