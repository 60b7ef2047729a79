// Generated from protocol/ by `npx tsx protocol/generate.ts`. Do not edit.
import type { ArgumentValue, ImageDescription } from "../descriptions.ts";
import type { CLCommandQueue, CLContext, CLDevice, CLEvent, CLKernel, CLMem, CLPlatform, CLProgram, CLSampler } from "../handles.ts";
import type { BufferRegion, Callback, HostData, ImageFormat, ImageMapping, KernelParameter, TransferData, NameVersion, Timers } from "../values.ts";

export interface PlatformInfo {
  /** CL_PLATFORM_PROFILE */
  2304: string;
  /** CL_PLATFORM_VERSION */
  2305: string;
  /** CL_PLATFORM_NAME */
  2306: string;
  /** CL_PLATFORM_VENDOR */
  2307: string;
  /** CL_PLATFORM_EXTENSIONS */
  2308: string;
  /** CL_PLATFORM_HOST_TIMER_RESOLUTION */
  2309: number;
  /** CL_PLATFORM_NUMERIC_VERSION */
  2310: number;
  /** CL_PLATFORM_EXTENSIONS_WITH_VERSION */
  2311: NameVersion[];
}

export interface DeviceInfo {
  /** CL_DEVICE_NAME */
  4139: string;
  /** CL_DEVICE_VENDOR */
  4140: string;
  /** CL_DRIVER_VERSION */
  4141: string;
  /** CL_DEVICE_PROFILE */
  4142: string;
  /** CL_DEVICE_VERSION */
  4143: string;
  /** CL_DEVICE_EXTENSIONS */
  4144: string;
  /** CL_DEVICE_OPENCL_C_VERSION */
  4157: string;
  /** CL_DEVICE_BUILT_IN_KERNELS */
  4159: string;
  /** CL_DEVICE_IL_VERSION */
  4187: string;
  /** CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED */
  4210: string;
  /** CL_DEVICE_VENDOR_ID */
  4097: number;
  /** CL_DEVICE_MAX_COMPUTE_UNITS */
  4098: number;
  /** CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS */
  4099: number;
  /** CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR */
  4102: number;
  /** CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT */
  4103: number;
  /** CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT */
  4104: number;
  /** CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG */
  4105: number;
  /** CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT */
  4106: number;
  /** CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE */
  4107: number;
  /** CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF */
  4148: number;
  /** CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR */
  4150: number;
  /** CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT */
  4151: number;
  /** CL_DEVICE_NATIVE_VECTOR_WIDTH_INT */
  4152: number;
  /** CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG */
  4153: number;
  /** CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT */
  4154: number;
  /** CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE */
  4155: number;
  /** CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF */
  4156: number;
  /** CL_DEVICE_MAX_CLOCK_FREQUENCY */
  4108: number;
  /** CL_DEVICE_ADDRESS_BITS */
  4109: number;
  /** CL_DEVICE_MAX_READ_IMAGE_ARGS */
  4110: number;
  /** CL_DEVICE_MAX_WRITE_IMAGE_ARGS */
  4111: number;
  /** CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS */
  4172: number;
  /** CL_DEVICE_MAX_SAMPLERS */
  4120: number;
  /** CL_DEVICE_MEM_BASE_ADDR_ALIGN */
  4121: number;
  /** CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE */
  4122: number;
  /** CL_DEVICE_GLOBAL_MEM_CACHE_TYPE */
  4124: number;
  /** CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE */
  4125: number;
  /** CL_DEVICE_MAX_CONSTANT_ARGS */
  4129: number;
  /** CL_DEVICE_LOCAL_MEM_TYPE */
  4130: number;
  /** CL_DEVICE_PARTITION_MAX_SUB_DEVICES */
  4163: number;
  /** CL_DEVICE_REFERENCE_COUNT */
  4167: number;
  /** CL_DEVICE_IMAGE_PITCH_ALIGNMENT */
  4170: number;
  /** CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT */
  4171: number;
  /** CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE */
  4175: number;
  /** CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE */
  4176: number;
  /** CL_DEVICE_MAX_ON_DEVICE_QUEUES */
  4177: number;
  /** CL_DEVICE_MAX_ON_DEVICE_EVENTS */
  4178: number;
  /** CL_DEVICE_MAX_PIPE_ARGS */
  4181: number;
  /** CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS */
  4182: number;
  /** CL_DEVICE_PIPE_MAX_PACKET_SIZE */
  4183: number;
  /** CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT */
  4184: number;
  /** CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT */
  4185: number;
  /** CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT */
  4186: number;
  /** CL_DEVICE_MAX_NUM_SUB_GROUPS */
  4188: number;
  /** CL_DEVICE_NUMERIC_VERSION */
  4190: number;
  /** CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV */
  16384: number;
  /** CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV */
  16385: number;
  /** CL_DEVICE_REGISTERS_PER_BLOCK_NV */
  16386: number;
  /** CL_DEVICE_WARP_SIZE_NV */
  16387: number;
  /** CL_DEVICE_TYPE */
  4096: number;
  /** CL_DEVICE_MAX_MEM_ALLOC_SIZE */
  4112: number;
  /** CL_DEVICE_SINGLE_FP_CONFIG */
  4123: number;
  /** CL_DEVICE_DOUBLE_FP_CONFIG */
  4146: number;
  /** CL_DEVICE_HALF_FP_CONFIG */
  4147: number;
  /** CL_DEVICE_GLOBAL_MEM_CACHE_SIZE */
  4126: number;
  /** CL_DEVICE_GLOBAL_MEM_SIZE */
  4127: number;
  /** CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE */
  4128: number;
  /** CL_DEVICE_LOCAL_MEM_SIZE */
  4131: number;
  /** CL_DEVICE_EXECUTION_CAPABILITIES */
  4137: number;
  /** CL_DEVICE_QUEUE_PROPERTIES */
  4138: number;
  /** CL_DEVICE_PARTITION_AFFINITY_DOMAIN */
  4165: number;
  /** CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES */
  4174: number;
  /** CL_DEVICE_SVM_CAPABILITIES */
  4179: number;
  /** CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES */
  4195: number;
  /** CL_DEVICE_ATOMIC_FENCE_CAPABILITIES */
  4196: number;
  /** CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES */
  4208: number;
  /** CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT */
  16945: number;
  /** CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT */
  16946: number;
  /** CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT */
  16947: number;
  /** CL_DEVICE_MAX_WORK_GROUP_SIZE */
  4100: number;
  /** CL_DEVICE_IMAGE2D_MAX_WIDTH */
  4113: number;
  /** CL_DEVICE_IMAGE2D_MAX_HEIGHT */
  4114: number;
  /** CL_DEVICE_IMAGE3D_MAX_WIDTH */
  4115: number;
  /** CL_DEVICE_IMAGE3D_MAX_HEIGHT */
  4116: number;
  /** CL_DEVICE_IMAGE3D_MAX_DEPTH */
  4117: number;
  /** CL_DEVICE_MAX_PARAMETER_SIZE */
  4119: number;
  /** CL_DEVICE_PROFILING_TIMER_RESOLUTION */
  4133: number;
  /** CL_DEVICE_IMAGE_MAX_BUFFER_SIZE */
  4160: number;
  /** CL_DEVICE_IMAGE_MAX_ARRAY_SIZE */
  4161: number;
  /** CL_DEVICE_PRINTF_BUFFER_SIZE */
  4169: number;
  /** CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE */
  4173: number;
  /** CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE */
  4180: number;
  /** CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE */
  4199: number;
  /** CL_DEVICE_IMAGE_SUPPORT */
  4118: boolean;
  /** CL_DEVICE_ERROR_CORRECTION_SUPPORT */
  4132: boolean;
  /** CL_DEVICE_ENDIAN_LITTLE */
  4134: boolean;
  /** CL_DEVICE_AVAILABLE */
  4135: boolean;
  /** CL_DEVICE_COMPILER_AVAILABLE */
  4136: boolean;
  /** CL_DEVICE_HOST_UNIFIED_MEMORY */
  4149: boolean;
  /** CL_DEVICE_LINKER_AVAILABLE */
  4158: boolean;
  /** CL_DEVICE_PREFERRED_INTEROP_USER_SYNC */
  4168: boolean;
  /** CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS */
  4189: boolean;
  /** CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT */
  4197: boolean;
  /** CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT */
  4200: boolean;
  /** CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT */
  4201: boolean;
  /** CL_DEVICE_PIPE_SUPPORT */
  4209: boolean;
  /** CL_DEVICE_GPU_OVERLAP_NV */
  16388: boolean;
  /** CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV */
  16389: boolean;
  /** CL_DEVICE_INTEGRATED_MEMORY_NV */
  16390: boolean;
  /** CL_DEVICE_MAX_WORK_ITEM_SIZES */
  4101: number[];
  /** CL_DEVICE_PARTITION_PROPERTIES */
  4164: number[];
  /** CL_DEVICE_PARTITION_TYPE */
  4166: number[];
  /** CL_DEVICE_SUB_GROUP_SIZES_INTEL */
  16648: number[];
  /** CL_DEVICE_EXTENSIONS_WITH_VERSION */
  4192: NameVersion[];
  /** CL_DEVICE_ILS_WITH_VERSION */
  4193: NameVersion[];
  /** CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION */
  4194: NameVersion[];
  /** CL_DEVICE_OPENCL_C_ALL_VERSIONS */
  4198: NameVersion[];
  /** CL_DEVICE_OPENCL_C_FEATURES */
  4207: NameVersion[];
  /** CL_DEVICE_PLATFORM */
  4145: CLPlatform;
  /** CL_DEVICE_PARENT_DEVICE */
  4162: CLDevice | null;
}

export interface ContextInfo {
  /** CL_CONTEXT_REFERENCE_COUNT */
  4224: number;
  /** CL_CONTEXT_NUM_DEVICES */
  4227: number;
  /** CL_CONTEXT_PROPERTIES */
  4226: (number | CLPlatform)[];
  /** CL_CONTEXT_DEVICES */
  4225: CLDevice[];
}

export interface QueueInfo {
  /** CL_QUEUE_CONTEXT */
  4240: CLContext;
  /** CL_QUEUE_DEVICE */
  4241: CLDevice;
  /** CL_QUEUE_REFERENCE_COUNT */
  4242: number;
  /** CL_QUEUE_PROPERTIES */
  4243: number;
  /** CL_QUEUE_PROPERTIES_ARRAY */
  4248: number[];
  /** CL_QUEUE_DEVICE_DEFAULT */
  4245: null;
}

export interface MemInfo {
  /** CL_MEM_TYPE */
  4352: number;
  /** CL_MEM_MAP_COUNT */
  4356: number;
  /** CL_MEM_REFERENCE_COUNT */
  4357: number;
  /** CL_MEM_FLAGS */
  4353: number;
  /** CL_MEM_SIZE */
  4354: number;
  /** CL_MEM_OFFSET */
  4360: number;
  /** CL_MEM_CONTEXT */
  4358: CLContext;
  /** CL_MEM_USES_SVM_POINTER */
  4361: boolean;
  /** CL_MEM_PROPERTIES */
  4362: number[];
  /** CL_MEM_HOST_PTR */
  4355: null;
  /** CL_MEM_ASSOCIATED_MEMOBJECT */
  4359: CLMem | null;
}

export interface ImageInfo {
  /** CL_IMAGE_FORMAT */
  4368: ImageFormat;
  /** CL_IMAGE_ELEMENT_SIZE */
  4369: number;
  /** CL_IMAGE_ROW_PITCH */
  4370: number;
  /** CL_IMAGE_SLICE_PITCH */
  4371: number;
  /** CL_IMAGE_WIDTH */
  4372: number;
  /** CL_IMAGE_HEIGHT */
  4373: number;
  /** CL_IMAGE_DEPTH */
  4374: number;
  /** CL_IMAGE_ARRAY_SIZE */
  4375: number;
  /** CL_IMAGE_NUM_MIP_LEVELS */
  4377: number;
  /** CL_IMAGE_NUM_SAMPLES */
  4378: number;
  /** CL_IMAGE_BUFFER */
  4376: CLMem | null;
}

export interface SamplerInfo {
  /** CL_SAMPLER_REFERENCE_COUNT */
  4432: number;
  /** CL_SAMPLER_ADDRESSING_MODE */
  4435: number;
  /** CL_SAMPLER_FILTER_MODE */
  4436: number;
  /** CL_SAMPLER_CONTEXT */
  4433: CLContext;
  /** CL_SAMPLER_NORMALIZED_COORDS */
  4434: boolean;
  /** CL_SAMPLER_PROPERTIES */
  4440: number[];
}

export interface ProgramInfo {
  /** CL_PROGRAM_REFERENCE_COUNT */
  4448: number;
  /** CL_PROGRAM_NUM_DEVICES */
  4450: number;
  /** CL_PROGRAM_CONTEXT */
  4449: CLContext;
  /** CL_PROGRAM_SOURCE */
  4452: string;
  /** CL_PROGRAM_KERNEL_NAMES */
  4456: string;
  /** CL_PROGRAM_IL */
  4457: string;
  /** CL_PROGRAM_NUM_KERNELS */
  4455: number;
  /** CL_PROGRAM_BINARY_SIZES */
  4453: number[];
  /** CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT */
  4458: boolean;
  /** CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT */
  4459: boolean;
  /** CL_PROGRAM_DEVICES */
  4451: CLDevice[];
  /** CL_PROGRAM_BINARIES */
  4454: ArrayBuffer[];
}

export interface BuildInfo {
  /** CL_PROGRAM_BUILD_STATUS */
  4481: number;
  /** CL_PROGRAM_BUILD_OPTIONS */
  4482: string;
  /** CL_PROGRAM_BUILD_LOG */
  4483: string;
  /** CL_PROGRAM_BINARY_TYPE */
  4484: number;
  /** CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE */
  4485: number;
}

export interface KernelInfo {
  /** CL_KERNEL_FUNCTION_NAME */
  4496: string;
  /** CL_KERNEL_ATTRIBUTES */
  4501: string;
  /** CL_KERNEL_NUM_ARGS */
  4497: number;
  /** CL_KERNEL_REFERENCE_COUNT */
  4498: number;
  /** CL_KERNEL_CONTEXT */
  4499: CLContext;
  /** CL_KERNEL_PROGRAM */
  4500: CLProgram;
}

export interface ArgumentInfo {
  /** CL_KERNEL_ARG_ADDRESS_QUALIFIER */
  4502: number;
  /** CL_KERNEL_ARG_ACCESS_QUALIFIER */
  4503: number;
  /** CL_KERNEL_ARG_TYPE_NAME */
  4504: string;
  /** CL_KERNEL_ARG_NAME */
  4506: string;
  /** CL_KERNEL_ARG_TYPE_QUALIFIER */
  4505: number;
}

export interface WorkGroupInfo {
  /** CL_KERNEL_WORK_GROUP_SIZE */
  4528: number;
  /** CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE */
  4531: number;
  /** CL_KERNEL_COMPILE_WORK_GROUP_SIZE */
  4529: number[];
  /** CL_KERNEL_GLOBAL_WORK_SIZE */
  4533: number[];
  /** CL_KERNEL_LOCAL_MEM_SIZE */
  4530: number;
  /** CL_KERNEL_PRIVATE_MEM_SIZE */
  4532: number;
  /** CL_KERNEL_SPILL_MEM_SIZE_INTEL */
  16649: number;
}

export interface SubGroupInfo {
  /** CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE */
  8243: number;
  /** CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE */
  8244: number;
  /** CL_KERNEL_MAX_NUM_SUB_GROUPS */
  4537: number;
  /** CL_KERNEL_COMPILE_NUM_SUB_GROUPS */
  4538: number;
  /** CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL */
  16650: number;
  /** CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT */
  4536: number[];
}

export interface EventInfo {
  /** CL_EVENT_COMMAND_TYPE */
  4561: number;
  /** CL_EVENT_REFERENCE_COUNT */
  4562: number;
  /** CL_EVENT_COMMAND_EXECUTION_STATUS */
  4563: number;
  /** CL_EVENT_CONTEXT */
  4564: CLContext;
  /** CL_EVENT_COMMAND_QUEUE */
  4560: CLCommandQueue | null;
}

export interface ProfilingInfo {
  /** CL_PROFILING_COMMAND_QUEUED */
  4736: number;
  /** CL_PROFILING_COMMAND_SUBMIT */
  4737: number;
  /** CL_PROFILING_COMMAND_START */
  4738: number;
  /** CL_PROFILING_COMMAND_END */
  4739: number;
  /** CL_PROFILING_COMMAND_COMPLETE */
  4740: number;
}

export interface BlockingCalls {
  /** Platforms that have devices come first. */
  clGetPlatformIDs(): CLPlatform[];
  clGetPlatformInfo<Name extends keyof PlatformInfo>(platform: CLPlatform, name: Name): PlatformInfo[Name];
  clGetDeviceIDs(platform: CLPlatform | null, type: number): CLDevice[];
  clGetDeviceInfo<Name extends keyof DeviceInfo>(device: CLDevice, name: Name): DeviceInfo[Name];
  clCreateSubDevices(device: CLDevice, properties: ArrayLike<number>): CLDevice[];
  clRetainDevice(device: CLDevice): number;
  clReleaseDevice(device: CLDevice): number;
  clGetDeviceAndHostTimer(device: CLDevice): Timers;
  clGetHostTimer(device: CLDevice): number;
  /** If the session is lost, `notify` is called with the message. */
  clCreateContext(properties: (number | CLPlatform)[] | null, devices: readonly CLDevice[], notify?: Callback | null): CLContext;
  clCreateContextFromType(properties: (number | CLPlatform)[] | null, type: number, notify?: Callback | null): CLContext;
  clRetainContext(context: CLContext): number;
  clReleaseContext(context: CLContext): number;
  clGetContextInfo<Name extends keyof ContextInfo>(context: CLContext, name: Name): ContextInfo[Name];
  /** Called when the context and everything made from it have been released. */
  clSetContextDestructorCallback(context: CLContext, notify: Callback): number;
  clCreateCommandQueue(context: CLContext, device: CLDevice, properties?: number | null): CLCommandQueue;
  clCreateCommandQueueWithProperties(context: CLContext, device: CLDevice, properties?: ArrayLike<number> | null): CLCommandQueue;
  clRetainCommandQueue(queue: CLCommandQueue): number;
  clReleaseCommandQueue(queue: CLCommandQueue): number;
  clGetCommandQueueInfo<Name extends keyof QueueInfo>(queue: CLCommandQueue, name: Name): QueueInfo[Name];
  clFlush(queue: CLCommandQueue): number;
  clFinish(queue: CLCommandQueue): number;
  /** Starts as zeros, or as `data` with `CL_MEM_COPY_HOST_PTR`. */
  clCreateBuffer(context: CLContext, flags: number, size: number, data?: TransferData | null): CLMem;
  clCreateBufferWithProperties(context: CLContext, properties: ArrayLike<number> | null, flags: number, size: number, data?: TransferData | null): CLMem;
  clCreateSubBuffer(buffer: CLMem, flags: number, type: number, region: BufferRegion): CLMem;
  clCreateImage(context: CLContext, flags: number, format: ImageFormat, description: ImageDescription, data?: TransferData | null): CLMem;
  clCreateImageWithProperties(context: CLContext, properties: ArrayLike<number> | null, flags: number, format: ImageFormat, description: ImageDescription, data?: TransferData | null): CLMem;
  clCreateImage2D(context: CLContext, flags: number, format: ImageFormat, width: number, height: number, rowPitch?: number | null, data?: TransferData | null): CLMem;
  clCreateImage3D(context: CLContext, flags: number, format: ImageFormat, width: number, height: number, depth: number, rowPitch?: number | null, slicePitch?: number | null, data?: TransferData | null): CLMem;
  clRetainMemObject(mem: CLMem): number;
  clReleaseMemObject(mem: CLMem): number;
  clGetSupportedImageFormats(context: CLContext, flags: number, type: number): ImageFormat[];
  clGetMemObjectInfo<Name extends keyof MemInfo>(mem: CLMem, name: Name): MemInfo[Name];
  clGetImageInfo<Name extends keyof ImageInfo>(image: CLMem, name: Name): ImageInfo[Name];
  /** Called when the object and its sub-buffers have been released. */
  clSetMemObjectDestructorCallback(mem: CLMem, notify: Callback): number;
  clCreateSampler(context: CLContext, normalized: boolean | number, addressing: number, filter: number): CLSampler;
  clCreateSamplerWithProperties(context: CLContext, properties?: ArrayLike<number> | null): CLSampler;
  clRetainSampler(sampler: CLSampler): number;
  clReleaseSampler(sampler: CLSampler): number;
  clGetSamplerInfo<Name extends keyof SamplerInfo>(sampler: CLSampler, name: Name): SamplerInfo[Name];
  clCreateProgramWithSource(context: CLContext, source: string | readonly string[]): CLProgram;
  /** Takes what `CL_PROGRAM_BINARIES` gave, one for each device. A driver's own binary is `CL_INVALID_BINARY`. */
  clCreateProgramWithBinary(context: CLContext, devices: readonly CLDevice[], binaries: readonly HostData[]): CLProgram;
  clRetainProgram(program: CLProgram): number;
  clReleaseProgram(program: CLProgram): number;
  /** With `notify` it returns at once, and `notify` gets the program when the build has ended. The headers are as for `clCompileProgram`. */
  clBuildProgram(program: CLProgram, devices?: readonly CLDevice[] | null, options?: string | null, notify?: Callback | null, headers?: readonly CLProgram[] | null, headerNames?: readonly string[] | null): number;
  clCompileProgram(program: CLProgram, devices?: readonly CLDevice[] | null, options?: string | null, headers?: readonly CLProgram[] | null, headerNames?: readonly string[] | null, notify?: Callback | null): number;
  clLinkProgram(context: CLContext, devices: readonly CLDevice[] | null, options: string | null, programs: readonly CLProgram[], notify?: Callback | null): CLProgram;
  /** A hint, which is ignored. */
  clUnloadCompiler(): number;
  /** A hint, which is ignored. */
  clUnloadPlatformCompiler(platform: CLPlatform): number;
  /** A [binary](c-named-calls.md#program-binaries) holds the program's sources and options. */
  clGetProgramInfo<Name extends keyof ProgramInfo>(program: CLProgram, name: Name): ProgramInfo[Name];
  clGetProgramBuildInfo<Name extends keyof BuildInfo>(program: CLProgram, device: CLDevice, name: Name): BuildInfo[Name];
  clCreateKernel(program: CLProgram, name: string): CLKernel;
  clCreateKernelsInProgram(program: CLProgram): CLKernel[];
  clCloneKernel(kernel: CLKernel): CLKernel;
  clRetainKernel(kernel: CLKernel): number;
  clReleaseKernel(kernel: CLKernel): number;
  /** The value is converted by the parameter's declared type. For local memory it is the size in bytes. */
  clSetKernelArg(kernel: CLKernel, index: number, value: ArgumentValue): number;
  /** Not in OpenCL. The name and type of each parameter, with typedefs resolved. */
  getKernelParameters(kernel: CLKernel): KernelParameter[];
  clGetKernelInfo<Name extends keyof KernelInfo>(kernel: CLKernel, name: Name): KernelInfo[Name];
  clGetKernelArgInfo<Name extends keyof ArgumentInfo>(kernel: CLKernel, index: number, name: Name): ArgumentInfo[Name];
  clGetKernelWorkGroupInfo<Name extends keyof WorkGroupInfo>(kernel: CLKernel, device: CLDevice | null, name: Name): WorkGroupInfo[Name];
  clGetKernelSubGroupInfo<Name extends keyof SubGroupInfo>(kernel: CLKernel, device: CLDevice | null, name: Name, input?: ArrayLike<number> | null): SubGroupInfo[Name];
  clEnqueueNDRangeKernel(queue: CLCommandQueue, kernel: CLKernel, dimensions: number, offset: ArrayLike<number> | null, global: ArrayLike<number>, local?: ArrayLike<number> | null, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueTask(queue: CLCommandQueue, kernel: CLKernel, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadInt8Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Int8Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadUint8Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Uint8Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadUint8ClampedArray(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Uint8ClampedArray<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadInt16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Int16Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadUint16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Uint16Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadInt32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Int32Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadUint32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Uint32Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadFloat16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Float16Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadFloat32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Float32Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadFloat64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Float64Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadBigInt64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): BigInt64Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadBigUint64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): BigUint64Array<ArrayBuffer>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteInt8Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteUint8Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteUint8ClampedArray(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteInt16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteUint16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteInt32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteUint32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteFloat16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteFloat32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteFloat64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteBigInt64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteBigUint64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueReadBuffer(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, offset: number, size: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueWriteBuffer(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, offset: number, size: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueReadBufferRect(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, bufferOrigin: ArrayLike<number>, dataOrigin: ArrayLike<number>, region: ArrayLike<number>, bufferRowPitch: number, bufferSlicePitch: number, dataRowPitch: number, dataSlicePitch: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueWriteBufferRect(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, bufferOrigin: ArrayLike<number>, dataOrigin: ArrayLike<number>, region: ArrayLike<number>, bufferRowPitch: number, bufferSlicePitch: number, dataRowPitch: number, dataSlicePitch: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueReadImage(queue: CLCommandQueue, image: CLMem, blocking: boolean | number, origin: ArrayLike<number>, region: ArrayLike<number>, rowPitch: number, slicePitch: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueWriteImage(queue: CLCommandQueue, image: CLMem, blocking: boolean | number, origin: ArrayLike<number>, region: ArrayLike<number>, rowPitch: number, slicePitch: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** Returns a copy of the bytes. Unmapping writes it back, if it was mapped for writing. */
  clEnqueueMapBuffer(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, flags: number, offset: number, size: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): ArrayBuffer;
  clEnqueueMapImage(queue: CLCommandQueue, image: CLMem, blocking: boolean | number, flags: number, origin: ArrayLike<number>, region: ArrayLike<number>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): ImageMapping;
  /** Not in OpenCL. As `clEnqueueMapBuffer`, but the copy is in `data`. The result is empty, and serves to unmap. */
  mapBufferInto(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, flags: number, offset: number, size: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): ArrayBuffer;
  /** Not in OpenCL. The same for an image. The pitches describe `data`. */
  mapImageInto(queue: CLCommandQueue, image: CLMem, blocking: boolean | number, flags: number, origin: ArrayLike<number>, region: ArrayLike<number>, rowPitch: number, slicePitch: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): ArrayBuffer;
  clEnqueueUnmapMemObject(queue: CLCommandQueue, mem: CLMem, mapped: HostData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueCopyBuffer(queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOffset: number, targetOffset: number, size: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueCopyBufferRect(queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOrigin: ArrayLike<number>, targetOrigin: ArrayLike<number>, region: ArrayLike<number>, sourceRowPitch: number, sourceSlicePitch: number, targetRowPitch: number, targetSlicePitch: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueCopyImage(queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOrigin: ArrayLike<number>, targetOrigin: ArrayLike<number>, region: ArrayLike<number>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueCopyImageToBuffer(queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOrigin: ArrayLike<number>, region: ArrayLike<number>, targetOffset: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueCopyBufferToImage(queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOffset: number, targetOrigin: ArrayLike<number>, region: ArrayLike<number>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueFillBuffer(queue: CLCommandQueue, buffer: CLMem, pattern: HostData, offset: number, size: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** `color` is four numbers. */
  clEnqueueFillImage(queue: CLCommandQueue, image: CLMem, color: ArrayLike<number>, origin: ArrayLike<number>, region: ArrayLike<number>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueMigrateMemObjects(queue: CLCommandQueue, mems: readonly CLMem[], flags: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  /** Makes an empty event to pass as a command's `event`. You can pass it again, and it then stands for the newer command. */
  createEvent(): CLEvent;
  clCreateUserEvent(context: CLContext): CLEvent;
  clSetUserEventStatus(event: CLEvent, status: number): number;
  clRetainEvent(event: CLEvent): number;
  clReleaseEvent(event: CLEvent): number;
  /** As in C, you may pass the number of events before the list. */
  clWaitForEvents(events: readonly CLEvent[]): number;
  clGetEventInfo<Name extends keyof EventInfo>(event: CLEvent, name: Name): EventInfo[Name];
  /** Nanoseconds, as a number. */
  clGetEventProfilingInfo<Name extends keyof ProfilingInfo>(event: CLEvent, name: Name): ProfilingInfo[Name];
  /** `notify` gets the event and its status. */
  clSetEventCallback(event: CLEvent, status: number, notify: Callback): number;
  clEnqueueMarkerWithWaitList(queue: CLCommandQueue, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueBarrierWithWaitList(queue: CLCommandQueue, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): number;
  clEnqueueMarker(queue: CLCommandQueue, event: CLEvent): number;
  clEnqueueBarrier(queue: CLCommandQueue): number;
  clEnqueueWaitForEvents(queue: CLCommandQueue, events: readonly CLEvent[]): number;
}

export interface AsyncCalls {
  /** Platforms that have devices come first. */
  clGetPlatformIDs(): Promise<CLPlatform[]>;
  clGetPlatformInfo<Name extends keyof PlatformInfo>(platform: CLPlatform, name: Name): Promise<PlatformInfo[Name]>;
  clGetDeviceIDs(platform: CLPlatform | null, type: number): Promise<CLDevice[]>;
  clGetDeviceInfo<Name extends keyof DeviceInfo>(device: CLDevice, name: Name): Promise<DeviceInfo[Name]>;
  clCreateSubDevices(device: CLDevice, properties: ArrayLike<number>): Promise<CLDevice[]>;
  clRetainDevice(device: CLDevice): Promise<number>;
  clReleaseDevice(device: CLDevice): Promise<number>;
  clGetDeviceAndHostTimer(device: CLDevice): Promise<Timers>;
  clGetHostTimer(device: CLDevice): Promise<number>;
  /** If the session is lost, `notify` is called with the message. */
  clCreateContext(properties: (number | CLPlatform)[] | null, devices: readonly CLDevice[], notify?: Callback | null): Promise<CLContext>;
  clCreateContextFromType(properties: (number | CLPlatform)[] | null, type: number, notify?: Callback | null): Promise<CLContext>;
  clRetainContext(context: CLContext): Promise<number>;
  clReleaseContext(context: CLContext): Promise<number>;
  clGetContextInfo<Name extends keyof ContextInfo>(context: CLContext, name: Name): Promise<ContextInfo[Name]>;
  /** Called when the context and everything made from it have been released. */
  clSetContextDestructorCallback(context: CLContext, notify: Callback): Promise<number>;
  clCreateCommandQueue(context: CLContext, device: CLDevice, properties?: number | null): Promise<CLCommandQueue>;
  clCreateCommandQueueWithProperties(context: CLContext, device: CLDevice, properties?: ArrayLike<number> | null): Promise<CLCommandQueue>;
  clRetainCommandQueue(queue: CLCommandQueue): Promise<number>;
  clReleaseCommandQueue(queue: CLCommandQueue): Promise<number>;
  clGetCommandQueueInfo<Name extends keyof QueueInfo>(queue: CLCommandQueue, name: Name): Promise<QueueInfo[Name]>;
  clFlush(queue: CLCommandQueue): Promise<number>;
  clFinish(queue: CLCommandQueue): Promise<number>;
  /** Starts as zeros, or as `data` with `CL_MEM_COPY_HOST_PTR`. */
  clCreateBuffer(context: CLContext, flags: number, size: number, data?: TransferData | null): Promise<CLMem>;
  clCreateBufferWithProperties(context: CLContext, properties: ArrayLike<number> | null, flags: number, size: number, data?: TransferData | null): Promise<CLMem>;
  clCreateSubBuffer(buffer: CLMem, flags: number, type: number, region: BufferRegion): Promise<CLMem>;
  clCreateImage(context: CLContext, flags: number, format: ImageFormat, description: ImageDescription, data?: TransferData | null): Promise<CLMem>;
  clCreateImageWithProperties(context: CLContext, properties: ArrayLike<number> | null, flags: number, format: ImageFormat, description: ImageDescription, data?: TransferData | null): Promise<CLMem>;
  clCreateImage2D(context: CLContext, flags: number, format: ImageFormat, width: number, height: number, rowPitch?: number | null, data?: TransferData | null): Promise<CLMem>;
  clCreateImage3D(context: CLContext, flags: number, format: ImageFormat, width: number, height: number, depth: number, rowPitch?: number | null, slicePitch?: number | null, data?: TransferData | null): Promise<CLMem>;
  clRetainMemObject(mem: CLMem): Promise<number>;
  clReleaseMemObject(mem: CLMem): Promise<number>;
  clGetSupportedImageFormats(context: CLContext, flags: number, type: number): Promise<ImageFormat[]>;
  clGetMemObjectInfo<Name extends keyof MemInfo>(mem: CLMem, name: Name): Promise<MemInfo[Name]>;
  clGetImageInfo<Name extends keyof ImageInfo>(image: CLMem, name: Name): Promise<ImageInfo[Name]>;
  /** Called when the object and its sub-buffers have been released. */
  clSetMemObjectDestructorCallback(mem: CLMem, notify: Callback): Promise<number>;
  clCreateSampler(context: CLContext, normalized: boolean | number, addressing: number, filter: number): Promise<CLSampler>;
  clCreateSamplerWithProperties(context: CLContext, properties?: ArrayLike<number> | null): Promise<CLSampler>;
  clRetainSampler(sampler: CLSampler): Promise<number>;
  clReleaseSampler(sampler: CLSampler): Promise<number>;
  clGetSamplerInfo<Name extends keyof SamplerInfo>(sampler: CLSampler, name: Name): Promise<SamplerInfo[Name]>;
  clCreateProgramWithSource(context: CLContext, source: string | readonly string[]): Promise<CLProgram>;
  /** Takes what `CL_PROGRAM_BINARIES` gave, one for each device. A driver's own binary is `CL_INVALID_BINARY`. */
  clCreateProgramWithBinary(context: CLContext, devices: readonly CLDevice[], binaries: readonly HostData[]): Promise<CLProgram>;
  clRetainProgram(program: CLProgram): Promise<number>;
  clReleaseProgram(program: CLProgram): Promise<number>;
  /** With `notify` it returns at once, and `notify` gets the program when the build has ended. The headers are as for `clCompileProgram`. */
  clBuildProgram(program: CLProgram, devices?: readonly CLDevice[] | null, options?: string | null, notify?: Callback | null, headers?: readonly CLProgram[] | null, headerNames?: readonly string[] | null): Promise<number>;
  clCompileProgram(program: CLProgram, devices?: readonly CLDevice[] | null, options?: string | null, headers?: readonly CLProgram[] | null, headerNames?: readonly string[] | null, notify?: Callback | null): Promise<number>;
  clLinkProgram(context: CLContext, devices: readonly CLDevice[] | null, options: string | null, programs: readonly CLProgram[], notify?: Callback | null): Promise<CLProgram>;
  /** A hint, which is ignored. */
  clUnloadCompiler(): Promise<number>;
  /** A hint, which is ignored. */
  clUnloadPlatformCompiler(platform: CLPlatform): Promise<number>;
  /** A [binary](c-named-calls.md#program-binaries) holds the program's sources and options. */
  clGetProgramInfo<Name extends keyof ProgramInfo>(program: CLProgram, name: Name): Promise<ProgramInfo[Name]>;
  clGetProgramBuildInfo<Name extends keyof BuildInfo>(program: CLProgram, device: CLDevice, name: Name): Promise<BuildInfo[Name]>;
  clCreateKernel(program: CLProgram, name: string): Promise<CLKernel>;
  clCreateKernelsInProgram(program: CLProgram): Promise<CLKernel[]>;
  clCloneKernel(kernel: CLKernel): Promise<CLKernel>;
  clRetainKernel(kernel: CLKernel): Promise<number>;
  clReleaseKernel(kernel: CLKernel): Promise<number>;
  /** The value is converted by the parameter's declared type. For local memory it is the size in bytes. */
  clSetKernelArg(kernel: CLKernel, index: number, value: ArgumentValue): Promise<number>;
  /** Not in OpenCL. The name and type of each parameter, with typedefs resolved. */
  getKernelParameters(kernel: CLKernel): Promise<KernelParameter[]>;
  clGetKernelInfo<Name extends keyof KernelInfo>(kernel: CLKernel, name: Name): Promise<KernelInfo[Name]>;
  clGetKernelArgInfo<Name extends keyof ArgumentInfo>(kernel: CLKernel, index: number, name: Name): Promise<ArgumentInfo[Name]>;
  clGetKernelWorkGroupInfo<Name extends keyof WorkGroupInfo>(kernel: CLKernel, device: CLDevice | null, name: Name): Promise<WorkGroupInfo[Name]>;
  clGetKernelSubGroupInfo<Name extends keyof SubGroupInfo>(kernel: CLKernel, device: CLDevice | null, name: Name, input?: ArrayLike<number> | null): Promise<SubGroupInfo[Name]>;
  clEnqueueNDRangeKernel(queue: CLCommandQueue, kernel: CLKernel, dimensions: number, offset: ArrayLike<number> | null, global: ArrayLike<number>, local?: ArrayLike<number> | null, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueTask(queue: CLCommandQueue, kernel: CLKernel, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadInt8Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<Int8Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadUint8Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<Uint8Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadUint8ClampedArray(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<Uint8ClampedArray<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadInt16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<Int16Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadUint16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<Uint16Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadInt32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<Int32Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadUint32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<Uint32Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadFloat16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<Float16Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadFloat32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<Float32Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadFloat64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<Float64Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadBigInt64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<BigInt64Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. */
  clEnqueueReadBigUint64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<BigUint64Array<ArrayBuffer>>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteInt8Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteUint8Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteUint8ClampedArray(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteInt16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteUint16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteInt32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteUint32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteFloat16Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteFloat32Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteFloat64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteBigInt64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `offset` is in bytes and `count` in elements. `values` is a plain or typed array. */
  clEnqueueWriteBigUint64Array(queue: CLCommandQueue, buffer: CLMem, offset: number, count: number, values: ArrayLike<number | bigint>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueReadBuffer(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, offset: number, size: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueWriteBuffer(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, offset: number, size: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueReadBufferRect(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, bufferOrigin: ArrayLike<number>, dataOrigin: ArrayLike<number>, region: ArrayLike<number>, bufferRowPitch: number, bufferSlicePitch: number, dataRowPitch: number, dataSlicePitch: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueWriteBufferRect(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, bufferOrigin: ArrayLike<number>, dataOrigin: ArrayLike<number>, region: ArrayLike<number>, bufferRowPitch: number, bufferSlicePitch: number, dataRowPitch: number, dataSlicePitch: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueReadImage(queue: CLCommandQueue, image: CLMem, blocking: boolean | number, origin: ArrayLike<number>, region: ArrayLike<number>, rowPitch: number, slicePitch: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueWriteImage(queue: CLCommandQueue, image: CLMem, blocking: boolean | number, origin: ArrayLike<number>, region: ArrayLike<number>, rowPitch: number, slicePitch: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** Returns a copy of the bytes. Unmapping writes it back, if it was mapped for writing. */
  clEnqueueMapBuffer(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, flags: number, offset: number, size: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<ArrayBuffer>;
  clEnqueueMapImage(queue: CLCommandQueue, image: CLMem, blocking: boolean | number, flags: number, origin: ArrayLike<number>, region: ArrayLike<number>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<ImageMapping>;
  /** Not in OpenCL. As `clEnqueueMapBuffer`, but the copy is in `data`. The result is empty, and serves to unmap. */
  mapBufferInto(queue: CLCommandQueue, buffer: CLMem, blocking: boolean | number, flags: number, offset: number, size: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<ArrayBuffer>;
  /** Not in OpenCL. The same for an image. The pitches describe `data`. */
  mapImageInto(queue: CLCommandQueue, image: CLMem, blocking: boolean | number, flags: number, origin: ArrayLike<number>, region: ArrayLike<number>, rowPitch: number, slicePitch: number, data: TransferData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<ArrayBuffer>;
  clEnqueueUnmapMemObject(queue: CLCommandQueue, mem: CLMem, mapped: HostData, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueCopyBuffer(queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOffset: number, targetOffset: number, size: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueCopyBufferRect(queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOrigin: ArrayLike<number>, targetOrigin: ArrayLike<number>, region: ArrayLike<number>, sourceRowPitch: number, sourceSlicePitch: number, targetRowPitch: number, targetSlicePitch: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueCopyImage(queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOrigin: ArrayLike<number>, targetOrigin: ArrayLike<number>, region: ArrayLike<number>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueCopyImageToBuffer(queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOrigin: ArrayLike<number>, region: ArrayLike<number>, targetOffset: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueCopyBufferToImage(queue: CLCommandQueue, source: CLMem, target: CLMem, sourceOffset: number, targetOrigin: ArrayLike<number>, region: ArrayLike<number>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueFillBuffer(queue: CLCommandQueue, buffer: CLMem, pattern: HostData, offset: number, size: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** `color` is four numbers. */
  clEnqueueFillImage(queue: CLCommandQueue, image: CLMem, color: ArrayLike<number>, origin: ArrayLike<number>, region: ArrayLike<number>, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueMigrateMemObjects(queue: CLCommandQueue, mems: readonly CLMem[], flags: number, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  /** Makes an empty event to pass as a command's `event`. You can pass it again, and it then stands for the newer command. */
  createEvent(): Promise<CLEvent>;
  clCreateUserEvent(context: CLContext): Promise<CLEvent>;
  clSetUserEventStatus(event: CLEvent, status: number): Promise<number>;
  clRetainEvent(event: CLEvent): Promise<number>;
  clReleaseEvent(event: CLEvent): Promise<number>;
  /** As in C, you may pass the number of events before the list. */
  clWaitForEvents(events: readonly CLEvent[]): Promise<number>;
  clGetEventInfo<Name extends keyof EventInfo>(event: CLEvent, name: Name): Promise<EventInfo[Name]>;
  /** Nanoseconds, as a number. */
  clGetEventProfilingInfo<Name extends keyof ProfilingInfo>(event: CLEvent, name: Name): Promise<ProfilingInfo[Name]>;
  /** `notify` gets the event and its status. */
  clSetEventCallback(event: CLEvent, status: number, notify: Callback): Promise<number>;
  clEnqueueMarkerWithWaitList(queue: CLCommandQueue, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueBarrierWithWaitList(queue: CLCommandQueue, waitList?: readonly CLEvent[] | null, event?: CLEvent | null): Promise<number>;
  clEnqueueMarker(queue: CLCommandQueue, event: CLEvent): Promise<number>;
  clEnqueueBarrier(queue: CLCommandQueue): Promise<number>;
  clEnqueueWaitForEvents(queue: CLCommandQueue, events: readonly CLEvent[]): Promise<number>;
}
