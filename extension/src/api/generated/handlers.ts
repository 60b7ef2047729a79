// Generated from protocol/ by `npx tsx protocol/generate.ts`. Do not edit.
import type { Client } from "../client.ts";
import type { CLCommandQueue, CLContext, CLDevice, CLEvent, CLKernel, CLMem, CLPlatform, CLProgram, CLSampler } from "../handles.ts";
import type { Result } from "../pending.ts";
import type { ArgumentValue, BufferRegion, Callback, HostData, ImageDescription, ImageFormat, ImageMapping, KernelParameter, Timers } from "../values.ts";

/** What implements each call, given checked arguments. */
export interface Handlers {
  clGetPlatformIDs(client: Client): Result<CLPlatform[]>;
  clGetPlatformInfo(client: Client, platform: CLPlatform, name: number): Result<unknown>;
  clGetDeviceIDs(client: Client, platform: CLPlatform | null, type: number): Result<CLDevice[]>;
  clGetDeviceInfo(client: Client, device: CLDevice, name: number): Result<unknown>;
  clCreateSubDevices(client: Client, device: CLDevice, properties: number[]): Result<CLDevice[]>;
  clRetainDevice(client: Client, device: CLDevice): Result<unknown>;
  clReleaseDevice(client: Client, device: CLDevice): Result<unknown>;
  clGetDeviceAndHostTimer(client: Client, device: CLDevice): Result<Timers>;
  clGetHostTimer(client: Client, device: CLDevice): Result<number>;
  clCreateContext(client: Client, properties: (number | CLPlatform)[] | null, devices: CLDevice[], notify: Callback | null): Result<CLContext>;
  clCreateContextFromType(client: Client, properties: (number | CLPlatform)[] | null, type: number, notify: Callback | null): Result<CLContext>;
  clRetainContext(client: Client, context: CLContext): Result<unknown>;
  clReleaseContext(client: Client, context: CLContext): Result<unknown>;
  clGetContextInfo(client: Client, context: CLContext, name: number): Result<unknown>;
  clSetContextDestructorCallback(client: Client, context: CLContext, notify: Callback): Result<unknown>;
  clCreateCommandQueue(client: Client, context: CLContext, device: CLDevice, properties: number | null): Result<CLCommandQueue>;
  clCreateCommandQueueWithProperties(client: Client, context: CLContext, device: CLDevice, properties: number[] | null): Result<CLCommandQueue>;
  clRetainCommandQueue(client: Client, queue: CLCommandQueue): Result<unknown>;
  clReleaseCommandQueue(client: Client, queue: CLCommandQueue): Result<unknown>;
  clGetCommandQueueInfo(client: Client, queue: CLCommandQueue, name: number): Result<unknown>;
  clFlush(client: Client, queue: CLCommandQueue): Result<unknown>;
  clFinish(client: Client, queue: CLCommandQueue): Result<unknown>;
  clCreateBuffer(client: Client, context: CLContext, flags: number, size: number, data: HostData | null): Result<CLMem>;
  clCreateBufferWithProperties(client: Client, context: CLContext, properties: number[] | null, flags: number, size: number, data: HostData | null): Result<CLMem>;
  clCreateSubBuffer(client: Client, buffer: CLMem, flags: number, type: number, region: BufferRegion): Result<CLMem>;
  clCreateImage(client: Client, context: CLContext, flags: number, format: ImageFormat, description: ImageDescription, data: HostData | null): Result<CLMem>;
  clCreateImageWithProperties(client: Client, context: CLContext, properties: number[] | null, flags: number, format: ImageFormat, description: ImageDescription, data: HostData | null): Result<CLMem>;
  clCreateImage2D(client: Client, context: CLContext, flags: number, format: ImageFormat, width: number, height: number, rowPitch: number | null, data: HostData | null): Result<CLMem>;
  clCreateImage3D(client: Client, context: CLContext, flags: number, format: ImageFormat, width: number, height: number, depth: number, rowPitch: number | null, slicePitch: number | null, data: HostData | null): Result<CLMem>;
  clRetainMemObject(client: Client, mem: CLMem): Result<unknown>;
  clReleaseMemObject(client: Client, mem: CLMem): Result<unknown>;
  clGetSupportedImageFormats(client: Client, context: CLContext, flags: number, type: number): Result<ImageFormat[]>;
  clGetMemObjectInfo(client: Client, mem: CLMem, name: number): Result<unknown>;
  clGetImageInfo(client: Client, image: CLMem, name: number): Result<unknown>;
  clSetMemObjectDestructorCallback(client: Client, mem: CLMem, notify: Callback): Result<unknown>;
  clCreateSampler(client: Client, context: CLContext, normalized: boolean, addressing: number, filter: number): Result<CLSampler>;
  clCreateSamplerWithProperties(client: Client, context: CLContext, properties: number[] | null): Result<CLSampler>;
  clRetainSampler(client: Client, sampler: CLSampler): Result<unknown>;
  clReleaseSampler(client: Client, sampler: CLSampler): Result<unknown>;
  clGetSamplerInfo(client: Client, sampler: CLSampler, name: number): Result<unknown>;
  clCreateProgramWithSource(client: Client, context: CLContext, source: string | readonly string[]): Result<CLProgram>;
  clRetainProgram(client: Client, program: CLProgram): Result<unknown>;
  clReleaseProgram(client: Client, program: CLProgram): Result<unknown>;
  clBuildProgram(client: Client, program: CLProgram, devices: CLDevice[] | null, options: string | null, notify: Callback | null): Result<unknown>;
  clCompileProgram(client: Client, program: CLProgram, devices: CLDevice[] | null, options: string | null, headers: CLProgram[] | null, headerNames: string[] | null, notify: Callback | null): Result<unknown>;
  clLinkProgram(client: Client, context: CLContext, devices: CLDevice[] | null, options: string | null, programs: CLProgram[], notify: Callback | null): Result<CLProgram>;
  clUnloadCompiler(client: Client): Result<unknown>;
  clUnloadPlatformCompiler(client: Client, platform: CLPlatform): Result<unknown>;
  clGetProgramInfo(client: Client, program: CLProgram, name: number): Result<unknown>;
  clGetProgramBuildInfo(client: Client, program: CLProgram, device: CLDevice, name: number): Result<unknown>;
  clCreateKernel(client: Client, program: CLProgram, name: string): Result<CLKernel>;
  clCreateKernelsInProgram(client: Client, program: CLProgram): Result<CLKernel[]>;
  clCloneKernel(client: Client, kernel: CLKernel): Result<CLKernel>;
  clRetainKernel(client: Client, kernel: CLKernel): Result<unknown>;
  clReleaseKernel(client: Client, kernel: CLKernel): Result<unknown>;
  clSetKernelArg(client: Client, kernel: CLKernel, index: number, value: ArgumentValue): Result<unknown>;
  getKernelParameters(client: Client, kernel: CLKernel): Result<KernelParameter[]>;
  clGetKernelInfo(client: Client, kernel: CLKernel, name: number): Result<unknown>;
  clGetKernelArgInfo(client: Client, kernel: CLKernel, index: number, name: number): Result<unknown>;
  clGetKernelWorkGroupInfo(client: Client, kernel: CLKernel, device: CLDevice | null, name: number): Result<unknown>;
  clGetKernelSubGroupInfo(client: Client, kernel: CLKernel, device: CLDevice | null, name: number, input: number[] | null): Result<unknown>;
  clEnqueueNDRangeKernel(client: Client, queue: CLCommandQueue, kernel: CLKernel, dimensions: number, offset: number[] | null, global: number[], local: number[] | null, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueTask(client: Client, queue: CLCommandQueue, kernel: CLKernel, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueReadInt8Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<Int8Array>;
  clEnqueueReadUint8Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<Uint8Array>;
  clEnqueueReadUint8ClampedArray(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<Uint8ClampedArray>;
  clEnqueueReadInt16Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<Int16Array>;
  clEnqueueReadUint16Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<Uint16Array>;
  clEnqueueReadInt32Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<Int32Array>;
  clEnqueueReadUint32Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<Uint32Array>;
  clEnqueueReadFloat16Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<Float16Array>;
  clEnqueueReadFloat32Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<Float32Array>;
  clEnqueueReadFloat64Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<Float64Array>;
  clEnqueueReadBigInt64Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<BigInt64Array>;
  clEnqueueReadBigUint64Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<BigUint64Array>;
  clEnqueueWriteInt8Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteUint8Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteUint8ClampedArray(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteInt16Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteUint16Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteInt32Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteUint32Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteFloat16Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteFloat32Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteFloat64Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteBigInt64Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteBigUint64Array(client: Client, queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueReadBuffer(client: Client, queue: CLCommandQueue, buffer: CLMem, blocking: boolean, offset: number, size: number, data: HostData, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteBuffer(client: Client, queue: CLCommandQueue, buffer: CLMem, blocking: boolean, offset: number, size: number, data: HostData, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueReadBufferRect(client: Client, queue: CLCommandQueue, buffer: CLMem, blocking: boolean, bufferOrigin: number[], dataOrigin: number[], region: number[], bufferRowPitch: number, bufferSlicePitch: number, dataRowPitch: number, dataSlicePitch: number, data: HostData, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteBufferRect(client: Client, queue: CLCommandQueue, buffer: CLMem, blocking: boolean, bufferOrigin: number[], dataOrigin: number[], region: number[], bufferRowPitch: number, bufferSlicePitch: number, dataRowPitch: number, dataSlicePitch: number, data: HostData, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueReadImage(client: Client, queue: CLCommandQueue, image: CLMem, blocking: boolean, origin: number[], region: number[], rowPitch: number, slicePitch: number, data: HostData, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueWriteImage(client: Client, queue: CLCommandQueue, image: CLMem, blocking: boolean, origin: number[], region: number[], rowPitch: number, slicePitch: number, data: HostData, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueMapBuffer(client: Client, queue: CLCommandQueue, buffer: CLMem, blocking: boolean, flags: number, offset: number, size: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<ArrayBuffer>;
  clEnqueueMapImage(client: Client, queue: CLCommandQueue, image: CLMem, blocking: boolean, flags: number, origin: number[], region: number[], waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<ImageMapping>;
  clEnqueueUnmapMemObject(client: Client, queue: CLCommandQueue, mem: CLMem, mapped: HostData, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueCopyBuffer(client: Client, queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOffset: number, targetOffset: number, size: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueCopyBufferRect(client: Client, queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOrigin: number[], targetOrigin: number[], region: number[], sourceRowPitch: number, sourceSlicePitch: number, targetRowPitch: number, targetSlicePitch: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueCopyImage(client: Client, queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOrigin: number[], targetOrigin: number[], region: number[], waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueCopyImageToBuffer(client: Client, queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOrigin: number[], region: number[], targetOffset: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueCopyBufferToImage(client: Client, queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOffset: number, targetOrigin: number[], region: number[], waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueFillBuffer(client: Client, queue: CLCommandQueue, buffer: CLMem, pattern: HostData, offset: number, size: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueFillImage(client: Client, queue: CLCommandQueue, image: CLMem, color: number[], origin: number[], region: number[], waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueMigrateMemObjects(client: Client, queue: CLCommandQueue, mems: CLMem[], flags: number, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  createEvent(client: Client): Result<CLEvent>;
  clCreateUserEvent(client: Client, context: CLContext): Result<CLEvent>;
  clSetUserEventStatus(client: Client, event: CLEvent, status: number): Result<unknown>;
  clRetainEvent(client: Client, event: CLEvent): Result<unknown>;
  clReleaseEvent(client: Client, event: CLEvent): Result<unknown>;
  clWaitForEvents(client: Client, events: CLEvent[]): Result<unknown>;
  clGetEventInfo(client: Client, event: CLEvent, name: number): Result<unknown>;
  clGetEventProfilingInfo(client: Client, event: CLEvent, name: number): Result<unknown>;
  clSetEventCallback(client: Client, event: CLEvent, status: number, notify: Callback): Result<unknown>;
  clEnqueueMarkerWithWaitList(client: Client, queue: CLCommandQueue, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueBarrierWithWaitList(client: Client, queue: CLCommandQueue, waitList: readonly CLEvent[] | null, event: CLEvent | null): Result<unknown>;
  clEnqueueMarker(client: Client, queue: CLCommandQueue, event: CLEvent): Result<unknown>;
  clEnqueueBarrier(client: Client, queue: CLCommandQueue): Result<unknown>;
  clEnqueueWaitForEvents(client: Client, queue: CLCommandQueue, events: CLEvent[]): Result<unknown>;
}

export type WireCall =
  | "configure"
  | "describe"
  | "readMeter"
  | "startMeter"
  | "stopMeter"
  | "release"
  | "stage"
  | "createSubDevices"
  | "createContext"
  | "createQueue"
  | "createBuffer"
  | "createSubBuffer"
  | "createImage"
  | "createSampler"
  | "createProgram"
  | "build"
  | "compile"
  | "link"
  | "waitForBuild"
  | "createKernel"
  | "createKernels"
  | "cloneKernel"
  | "setValue"
  | "setMemory"
  | "setSampler"
  | "setLocal"
  | "checkRead"
  | "read"
  | "write"
  | "createUserEvent"
  | "waitForStatus"
  | "getEventTimes"
  | "clGetPlatformInfo"
  | "clGetDeviceInfo"
  | "clGetDeviceAndHostTimer"
  | "clGetHostTimer"
  | "clFlush"
  | "clFinish"
  | "clGetSupportedImageFormats"
  | "clGetProgramInfo"
  | "clGetProgramBuildInfo"
  | "clGetKernelInfo"
  | "clGetKernelArgInfo"
  | "clGetKernelWorkGroupInfo"
  | "clGetKernelSubGroupInfo"
  | "clEnqueueNDRangeKernel"
  | "clEnqueueCopyBuffer"
  | "clEnqueueCopyBufferRect"
  | "clEnqueueCopyImage"
  | "clEnqueueCopyImageToBuffer"
  | "clEnqueueCopyBufferToImage"
  | "clEnqueueFillBuffer"
  | "clEnqueueFillImage"
  | "clEnqueueMigrateMemObjects"
  | "clSetUserEventStatus"
  | "clWaitForEvents"
  | "clEnqueueMarkerWithWaitList"
  | "clEnqueueBarrierWithWaitList";
