/** The types of WebCL 1.0, as PageCL offers it under the name `webcl`. */
import type * as Info from "../../client/calls/generated/calls.ts";
import type { CLCommandQueue, CLContext, CLDevice, CLMem, CLPlatform, CLProgram } from "../../client/calls/handles.ts";
import type { PixelSource } from "../../client/everyday/types.ts";
import type * as constants from "../../client/wire/generated/constants.ts";

type Constants = typeof constants;

/** OpenCL's constants without their `CL_`. WebCL has those of OpenCL 1.1; later ones are `undefined`. */
export type WebCLConstants = {
  readonly [Name in keyof Constants as Name extends `CL_${infer Rest}` ? Rest : never]: Constants[Name];
};

/** A query's result in the C-named calls, as WebCL gives it. */
type Wrapped<Value> = Value extends CLPlatform
  ? WebCLPlatform
  : Value extends CLDevice
    ? WebCLDevice
    : Value extends CLContext
      ? WebCLContext
      : Value extends CLCommandQueue
        ? WebCLCommandQueue
        : Value extends CLMem
          ? WebCLBuffer
          : Value extends CLProgram
            ? WebCLProgram
            : Value extends (infer Element)[]
              ? Wrapped<Element>[]
              : Value;

interface Queried<Table> {
  getInfo<Name extends keyof Table>(name: Name): Wrapped<Table[Name]>;
}

interface Resource<Table> extends Queried<Table> {
  release(): void;
}

interface Extensible {
  getSupportedExtensions(): string[];
  enableExtension(name: string): boolean;
}

type Sizes = ArrayLike<number>;
type Callback = () => void;
type Ordering = [eventWaitList?: readonly WebCLEvent[] | null, event?: WebCLEvent | null];

export interface WebCL extends WebCLConstants, Extensible {
  getPlatforms(): WebCLPlatform[];
  createContext(deviceTypeOrDevices?: number | WebCLDevice | readonly WebCLDevice[]): WebCLContext;
  createContext(platform: WebCLPlatform, deviceType?: number): WebCLContext;
  waitForEvents(eventWaitList: readonly WebCLEvent[], whenFinished?: Callback): void;
  releaseAll(): void;
}

export interface WebCLPlatform extends Queried<Info.PlatformInfo>, Extensible {
  getDevices(deviceType?: number): WebCLDevice[];
}

export interface WebCLDevice extends Queried<Info.DeviceInfo>, Extensible {}

export interface WebCLImageDescriptor {
  channelOrder?: number;
  channelType?: number;
  width?: number;
  height?: number;
  rowPitch?: number;
}

export interface WebCLContext extends Resource<Info.ContextInfo> {
  createBuffer(memFlags: number, sizeInBytes: number, hostPtr?: ArrayBufferView): WebCLBuffer;
  createBuffer(memFlags: number, picture: PixelSource): WebCLBuffer;
  createImage(memFlags: number, descriptor: WebCLImageDescriptor | PixelSource, hostPtr?: ArrayBufferView): WebCLImage;
  createCommandQueue(device?: WebCLDevice | null, properties?: number): WebCLCommandQueue;
  createProgram(source: string): WebCLProgram;
  createSampler(normalizedCoords: boolean, addressingMode: number, filterMode: number): WebCLSampler;
  createUserEvent(): WebCLUserEvent;
  getSupportedImageFormats(memFlags?: number): Required<WebCLImageDescriptor>[];
  releaseAll(): void;
}

type BufferTransfer = [
  buffer: WebCLBuffer,
  blocking: boolean,
  bufferOffset: number,
  numBytes: number,
  hostPtr: ArrayBufferView,
  ...Ordering,
];
type RectTransfer = [
  buffer: WebCLBuffer,
  blocking: boolean,
  bufferOrigin: Sizes,
  hostOrigin: Sizes,
  region: Sizes,
  bufferRowPitch: number,
  bufferSlicePitch: number,
  hostRowPitch: number,
  hostSlicePitch: number,
  hostPtr: ArrayBufferView,
  ...Ordering,
];
type ImageTransfer = [
  image: WebCLImage,
  blocking: boolean,
  origin: Sizes,
  region: Sizes,
  hostRowPitch: number,
  hostPtr: ArrayBufferView,
  ...Ordering,
];

export interface WebCLCommandQueue extends Resource<Info.QueueInfo> {
  enqueueReadBuffer(...values: BufferTransfer): void;
  enqueueWriteBuffer(...values: BufferTransfer): void;
  enqueueReadBufferRect(...values: RectTransfer): void;
  enqueueWriteBufferRect(...values: RectTransfer): void;
  enqueueReadImage(...values: ImageTransfer): void;
  enqueueWriteImage(...values: ImageTransfer): void;
  enqueueCopyBuffer(
    source: WebCLBuffer,
    target: WebCLBuffer,
    sourceOffset: number,
    targetOffset: number,
    numBytes: number,
    ...rest: Ordering
  ): void;
  enqueueCopyBufferRect(
    source: WebCLBuffer,
    target: WebCLBuffer,
    sourceOrigin: Sizes,
    targetOrigin: Sizes,
    region: Sizes,
    sourceRowPitch: number,
    sourceSlicePitch: number,
    targetRowPitch: number,
    targetSlicePitch: number,
    ...rest: Ordering
  ): void;
  enqueueCopyImage(
    source: WebCLImage,
    target: WebCLImage,
    sourceOrigin: Sizes,
    targetOrigin: Sizes,
    region: Sizes,
    ...rest: Ordering
  ): void;
  enqueueCopyImageToBuffer(
    source: WebCLImage,
    target: WebCLBuffer,
    sourceOrigin: Sizes,
    region: Sizes,
    targetOffset: number,
    ...rest: Ordering
  ): void;
  enqueueCopyBufferToImage(
    source: WebCLBuffer,
    target: WebCLImage,
    sourceOffset: number,
    targetOrigin: Sizes,
    region: Sizes,
    ...rest: Ordering
  ): void;
  enqueueNDRangeKernel(
    kernel: WebCLKernel,
    workDim: number,
    globalWorkOffset: Sizes | null,
    globalWorkSize: Sizes,
    localWorkSize?: Sizes | null,
    ...rest: Ordering
  ): void;
  enqueueMarker(event: WebCLEvent): void;
  enqueueBarrier(): void;
  enqueueWaitForEvents(eventWaitList: readonly WebCLEvent[]): void;
  finish(whenFinished?: Callback): void;
  flush(): void;
}

export interface WebCLBuffer extends Resource<Info.MemInfo> {
  createSubBuffer(memFlags: number, origin: number, sizeInBytes: number): WebCLBuffer;
}

export interface WebCLImage extends Resource<Info.MemInfo> {
  getInfo: Queried<Info.MemInfo>["getInfo"] & (() => Required<WebCLImageDescriptor>);
}

export type WebCLSampler = Resource<Info.SamplerInfo>;

export interface WebCLProgram extends Resource<Info.ProgramInfo> {
  build(devices?: readonly WebCLDevice[] | null, options?: string | null, whenFinished?: Callback): void;
  getBuildInfo<Name extends keyof Info.BuildInfo>(device: WebCLDevice, name: Name): Info.BuildInfo[Name];
  createKernel(name: string): WebCLKernel;
  createKernelsInProgram(): WebCLKernel[];
}

export interface WebCLKernel extends Resource<Info.KernelInfo> {
  getWorkGroupInfo<Name extends keyof Info.WorkGroupInfo>(
    device: WebCLDevice | null,
    name: Name,
  ): Info.WorkGroupInfo[Name];
  getArgInfo(index: number): { name: string; typeName: string; addressQualifier: string; accessQualifier: string };
  setArg(index: number, value: WebCLBuffer | WebCLImage | WebCLSampler | ArrayBufferView): void;
}

export interface WebCLEvent extends Resource<Info.EventInfo> {
  getProfilingInfo(name: keyof Info.ProfilingInfo): number;
  setCallback(commandExecCallbackType: number, notify: Callback): void;
}

export interface WebCLUserEvent extends WebCLEvent {
  setStatus(executionStatus: number): void;
}
