/** How an image's pixels lie in the page's array. */
import { fail } from "../session/errors.ts";
import * as C from "../wire/generated/constants.ts";
import type { ImageFacts } from "./handles.ts";
import { Layout } from "./layout.ts";
import type { ImageFormat, TransferData } from "./values.ts";

/** Row N of each table lists the channel orders with N channels, or the channel types of N bytes. */
const CHANNEL_COUNTS: number[][] = [
  [],
  [C.CL_R, C.CL_A, C.CL_INTENSITY, C.CL_LUMINANCE, C.CL_DEPTH],
  [C.CL_RG, C.CL_RA],
  [],
  [C.CL_RGBA, C.CL_BGRA, C.CL_ARGB, C.CL_ABGR, C.CL_sRGBA, C.CL_sBGRA],
];
const CHANNEL_SIZES: number[][] = [
  [],
  [C.CL_SNORM_INT8, C.CL_UNORM_INT8, C.CL_SIGNED_INT8, C.CL_UNSIGNED_INT8],
  [C.CL_SNORM_INT16, C.CL_UNORM_INT16, C.CL_SIGNED_INT16, C.CL_UNSIGNED_INT16, C.CL_HALF_FLOAT],
  [],
  [C.CL_SIGNED_INT32, C.CL_UNSIGNED_INT32, C.CL_FLOAT],
];
const PACKED_SIZES: number[][] = [[], [], [C.CL_UNORM_SHORT_565, C.CL_UNORM_SHORT_555], [], [C.CL_UNORM_INT_101010]];

/** 0 for a format that OpenCL does not have, which the host then refuses. */
export function pixelSizeOf({ channelOrder, channelType }: ImageFormat): number {
  const find = (table: number[][], value: number): number =>
    Math.max(
      0,
      table.findIndex((row) => row.includes(value)),
    );
  if (channelOrder === C.CL_RGB || channelOrder === C.CL_RGBx) return find(PACKED_SIZES, channelType);
  return find(CHANNEL_COUNTS, channelOrder) * find(CHANNEL_SIZES, channelType);
}

export function imageLayout(
  image: ImageFacts | null,
  data: TransferData,
  [width = 0, height = 1, depth = 1]: readonly number[],
  rowPitch: number,
  slicePitch: number,
): Layout {
  if (!image) fail(C.CL_INVALID_MEM_OBJECT, "image is a buffer, not an image");
  // The layers of a one-dimensional array are its second dimension, but lie a slice pitch apart.
  const pitches = image.type === C.CL_MEM_OBJECT_IMAGE1D_ARRAY ? [slicePitch || rowPitch, 0] : [rowPitch, slicePitch];
  return new Layout(data, [width * image.pixelSize, height, depth], ...pitches);
}
