/** WebCLBuffer, WebCLImage and WebCLSampler. */

import type { CLMem, CLSampler } from "../calls/handles.ts";
import type { ImageFormat } from "../calls/values.ts";
import * as CL from "../wire/generated/constants.ts";
import { isConstant } from "./constants.ts";
import { toEnum, toMemFlags, toQuery, toSize } from "./convert.ts";
import { Resource } from "./objects.ts";
import { calls, fail } from "./runtime.ts";

export interface ImageDescriptor extends ImageFormat {
  width: number;
  height: number;
  rowPitch: number;
}

export function isWebCLFormat({ channelOrder, channelType }: ImageFormat): boolean {
  return isConstant(channelOrder, CL.CL_R, CL.CL_RGBx) && isConstant(channelType, CL.CL_SNORM_INT8, CL.CL_FLOAT);
}

export function toImageDescriptor(value: unknown): ImageDescriptor {
  if (value != null && typeof value !== "object") throw new TypeError("The image descriptor must be an object.");
  const fields: Partial<ImageDescriptor> = value ?? {};
  const { channelOrder = CL.CL_RGBA, channelType = CL.CL_UNORM_INT8, height, rowPitch, width } = fields;
  return {
    channelOrder: toEnum(channelOrder),
    channelType: toEnum(channelType),
    width: toSize(width, "width", "INVALID_IMAGE_SIZE"),
    height: toSize(height, "height", "INVALID_IMAGE_SIZE"),
    rowPitch: toSize(rowPitch, "rowPitch", "INVALID_IMAGE_SIZE"),
  };
}

export class MemoryObject extends Resource<CLMem> {
  readonly invalid = "INVALID_MEM_OBJECT";

  getInfo(query: unknown): unknown {
    const name = toQuery(query, CL.CL_MEM_TYPE, CL.CL_MEM_OFFSET);
    const value = calls.clGetMemObjectInfo(this.handle, name);
    return Number(name) === CL.CL_MEM_FLAGS ? value & ~CL.CL_MEM_COPY_HOST_PTR : value;
  }

  protected free(): void {
    calls.clReleaseMemObject(this.handle);
  }
}

export class Buffer extends MemoryObject {
  createSubBuffer(memFlags: unknown, origin: unknown, sizeInBytes: unknown): Buffer {
    const region = { origin: toSize(origin, "origin"), size: toSize(sizeInBytes, "sizeInBytes") };
    if (region.size === 0) fail("INVALID_VALUE", "sizeInBytes is 0.");
    const handle = calls.clCreateSubBuffer(this.handle, toMemFlags(memFlags), CL.CL_BUFFER_CREATE_TYPE_REGION, region);
    return new Buffer(handle, this.context);
  }
}

export class Image extends MemoryObject {
  /** With a name, as in the specification's own example, it answers one query. */
  override getInfo(query: unknown): unknown {
    if (query === undefined) {
      return {
        ...calls.clGetImageInfo(this.handle, CL.CL_IMAGE_FORMAT),
        width: calls.clGetImageInfo(this.handle, CL.CL_IMAGE_WIDTH),
        height: calls.clGetImageInfo(this.handle, CL.CL_IMAGE_HEIGHT),
        rowPitch: calls.clGetImageInfo(this.handle, CL.CL_IMAGE_ROW_PITCH),
      };
    }
    if (toEnum(query) < CL.CL_IMAGE_FORMAT) return super.getInfo(query);
    return calls.clGetImageInfo(this.handle, toQuery(query, CL.CL_IMAGE_FORMAT, CL.CL_IMAGE_HEIGHT));
  }
}

export class Sampler extends Resource<CLSampler> {
  readonly invalid = "INVALID_SAMPLER";

  getInfo(query: unknown): unknown {
    return calls.clGetSamplerInfo(this.handle, toQuery(query, CL.CL_SAMPLER_CONTEXT, CL.CL_SAMPLER_FILTER_MODE));
  }

  protected free(): void {
    calls.clReleaseSampler(this.handle);
  }
}
