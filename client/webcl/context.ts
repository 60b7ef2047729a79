/** WebCLContext. */

import type { CLContext } from "../calls/handles.ts";
import { pixelSizeOf } from "../calls/images.ts";
import * as CL from "../wire/generated/constants.ts";
import { isConstant } from "./constants.ts";
import { hex, toEnum, toMemFlags, toQuery, toSize, toView } from "./convert.ts";
import { type Device, type Owner, toDevice } from "./devices.ts";
import { UserEvent } from "./events.ts";
import { Buffer, Image, type ImageDescriptor, isWebCLFormat, Sampler, toImageDescriptor } from "./memory.ts";
import { Resource, releaseWhere } from "./objects.ts";
import { checkPicture, isPicture, PIXEL_BYTES, type Picture, pixelsOf } from "./pictures.ts";
import { Program } from "./program.ts";
import { CommandQueue } from "./queue.ts";
import { calls, fail, refuseInCallback } from "./runtime.ts";

type Limit =
  | typeof CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE
  | typeof CL.CL_DEVICE_IMAGE2D_MAX_WIDTH
  | typeof CL.CL_DEVICE_IMAGE2D_MAX_HEIGHT;

function checkImageData({ byteLength }: ArrayBufferView, row: number, height: number, rowPitch: number): void {
  const pitch = rowPitch || row;
  if (pitch < row) fail("INVALID_IMAGE_SIZE", `rowPitch is ${rowPitch}, and a row has ${row} bytes.`);
  if (byteLength < pitch * height) {
    fail("INVALID_HOST_PTR", `hostPtr has ${byteLength} bytes, and the image needs ${pitch * height}.`);
  }
}

export class Context extends Resource<CLContext> implements Owner {
  readonly invalid = "INVALID_CONTEXT";

  constructor(readonly devices: Device[]) {
    const handles = devices.map((device) => device.handle);
    super(calls.clCreateContext(null, handles), null);
    this.context = this;
  }

  toOwnDevice(value: unknown): Device {
    const device = toDevice(value);
    if (!this.devices.includes(device)) fail("INVALID_DEVICE", "The device is not one of the context's.");
    return device;
  }

  private requireWithin(limit: Limit, value: number, what: string, error: string): void {
    const most = Math.max(...this.devices.map((device) => calls.clGetDeviceInfo(device.handle, limit)));
    if (value === 0 || value > most) fail(error, `${what} is ${value}, and must be from 1 to ${most}.`);
  }

  createBuffer(memFlags: unknown, sizeInBytes: unknown, hostPtr: unknown): Buffer {
    if (isPicture(sizeInBytes)) return this.bufferFrom(memFlags, sizeInBytes);
    const data = hostPtr == null ? null : toView(hostPtr);
    const flags = toMemFlags(memFlags) | (data ? CL.CL_MEM_COPY_HOST_PTR : 0);
    const size = toSize(sizeInBytes, "sizeInBytes", "INVALID_BUFFER_SIZE");
    this.requireWithin(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE, size, "sizeInBytes", "INVALID_BUFFER_SIZE");
    if (data && data.byteLength < size) {
      fail("INVALID_HOST_PTR", `hostPtr has ${data.byteLength} bytes, and the buffer ${size}.`);
    }
    return new Buffer(calls.clCreateBuffer(this.handle, flags, size, data), this);
  }

  private bufferFrom(memFlags: unknown, picture: Picture): Buffer {
    checkPicture(this, picture);
    const size = picture.width * picture.height * PIXEL_BYTES;
    this.requireWithin(CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE, size, "The picture's size in bytes", "INVALID_IMAGE_SIZE");
    return this.createBuffer(memFlags, size, pixelsOf(picture));
  }

  createImage(memFlags: unknown, descriptor: unknown, hostPtr: unknown): Image {
    const picture = isPicture(descriptor) ? descriptor : null;
    if (picture) checkPicture(this, picture);
    const { width, height, rowPitch, ...format } = toImageDescriptor(descriptor);
    const view = hostPtr == null ? null : toView(hostPtr);
    const flags = toMemFlags(memFlags) | (picture || view ? CL.CL_MEM_COPY_HOST_PTR : 0);
    this.requireWithin(CL.CL_DEVICE_IMAGE2D_MAX_WIDTH, width, "width", "INVALID_IMAGE_SIZE");
    this.requireWithin(CL.CL_DEVICE_IMAGE2D_MAX_HEIGHT, height, "height", "INVALID_IMAGE_SIZE");
    if (!isWebCLFormat(format)) {
      const fields = `channelOrder ${hex(format.channelOrder)} with channelType ${hex(format.channelType)}`;
      fail("INVALID_IMAGE_FORMAT_DESCRIPTOR", `${fields} is not an image format.`);
    }
    const data = picture ? pixelsOf(picture) : view;
    if (!data && rowPitch !== 0) fail("INVALID_IMAGE_SIZE", `rowPitch is ${rowPitch}, and must be 0 with no hostPtr.`);
    if (view) checkImageData(view, width * pixelSizeOf(format), height, rowPitch);
    return new Image(calls.clCreateImage2D(this.handle, flags, format, width, height, rowPitch, data), this);
  }

  createCommandQueue(device: unknown, properties: unknown): CommandQueue {
    refuseInCallback("createCommandQueue");
    const candidates = device == null ? this.devices : [this.toOwnDevice(device)];
    const wanted = toEnum(properties);
    if (wanted > (CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL.CL_QUEUE_PROFILING_ENABLE)) {
      fail("INVALID_VALUE", `${hex(wanted)} is not a set of queue properties.`);
    }
    const chosen =
      candidates.find(({ handle }) => (wanted & ~calls.clGetDeviceInfo(handle, CL.CL_DEVICE_QUEUE_PROPERTIES)) === 0) ??
      fail("INVALID_QUEUE_PROPERTIES", `The device does not support the queue properties ${hex(wanted)}.`);
    return new CommandQueue(calls.clCreateCommandQueue(this.handle, chosen.handle, wanted), this);
  }

  createProgram(source: unknown): Program {
    const text = source === null ? "" : `${source}`;
    if (text === "") fail("INVALID_VALUE", "The source is empty.");
    return new Program(this, text);
  }

  createSampler(normalizedCoords: unknown, addressingMode: unknown, filterMode: unknown): Sampler {
    const addressing = toEnum(addressingMode);
    if (!isConstant(addressing, CL.CL_ADDRESS_CLAMP_TO_EDGE, CL.CL_ADDRESS_MIRRORED_REPEAT)) {
      fail("INVALID_VALUE", `${hex(addressing)} is not one of WebCL's addressing modes.`);
    }
    if (!normalizedCoords && addressing >= CL.CL_ADDRESS_REPEAT) {
      fail("INVALID_VALUE", "A repeating addressing mode needs normalized coordinates.");
    }
    const handle = calls.clCreateSampler(this.handle, Boolean(normalizedCoords), addressing, toEnum(filterMode));
    return new Sampler(handle, this);
  }

  createUserEvent(): UserEvent {
    return new UserEvent(calls.clCreateUserEvent(this.handle), this);
  }

  getInfo(query: unknown): unknown {
    return calls.clGetContextInfo(this.handle, toQuery(query, CL.CL_CONTEXT_DEVICES, CL.CL_CONTEXT_NUM_DEVICES));
  }

  getSupportedImageFormats(memFlags: unknown = CL.CL_MEM_READ_WRITE): ImageDescriptor[] {
    const formats = calls.clGetSupportedImageFormats(this.handle, toMemFlags(memFlags), CL.CL_MEM_OBJECT_IMAGE2D);
    return formats.filter(isWebCLFormat).map(toImageDescriptor);
  }

  releaseAll(): void {
    releaseWhere((resource) => resource.context === this);
  }

  protected free(): void {
    calls.clReleaseContext(this.handle);
  }
}
