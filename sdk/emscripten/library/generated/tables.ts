// Generated from protocol/ by `npx tsx protocol/generate.ts`. Do not edit.
export type ArgumentType =
  | "platform"
  | "uint"
  | "flags"
  | "device"
  | "partition"
  | "timer"
  | "properties"
  | "device[]"
  | "contextError"
  | "context"
  | "contextCallback"
  | "ints"
  | "queue"
  | "size"
  | "transferData"
  | "mem"
  | "bufferRegion"
  | "format"
  | "imageDescription"
  | "memCallback"
  | "bool"
  | "sampler"
  | "source"
  | "data[]"
  | "program"
  | "string"
  | "programCallback"
  | "program[]"
  | "string[]"
  | "kernel"
  | "argument"
  | "sizes"
  | "waitList"
  | "newEvent"
  | "constData"
  | "triple"
  | "pitch"
  | "data"
  | "bytes"
  | "color"
  | "mem[]"
  | "event"
  | "int"
  | "event[]"
  | "eventCallback";

export type EntryPoint =
  | "clGetPlatformIDs"
  | "clGetPlatformInfo"
  | "clGetDeviceIDs"
  | "clGetDeviceInfo"
  | "clCreateSubDevices"
  | "clRetainDevice"
  | "clReleaseDevice"
  | "clGetDeviceAndHostTimer"
  | "clGetHostTimer"
  | "clCreateContext"
  | "clCreateContextFromType"
  | "clRetainContext"
  | "clReleaseContext"
  | "clGetContextInfo"
  | "clSetContextDestructorCallback"
  | "clCreateCommandQueue"
  | "clCreateCommandQueueWithProperties"
  | "clRetainCommandQueue"
  | "clReleaseCommandQueue"
  | "clGetCommandQueueInfo"
  | "clFlush"
  | "clFinish"
  | "clCreateBuffer"
  | "clCreateBufferWithProperties"
  | "clCreateSubBuffer"
  | "clCreateImage"
  | "clCreateImageWithProperties"
  | "clCreateImage2D"
  | "clCreateImage3D"
  | "clRetainMemObject"
  | "clReleaseMemObject"
  | "clGetSupportedImageFormats"
  | "clGetMemObjectInfo"
  | "clGetImageInfo"
  | "clSetMemObjectDestructorCallback"
  | "clCreateSampler"
  | "clCreateSamplerWithProperties"
  | "clRetainSampler"
  | "clReleaseSampler"
  | "clGetSamplerInfo"
  | "clCreateProgramWithSource"
  | "clCreateProgramWithBinary"
  | "clRetainProgram"
  | "clReleaseProgram"
  | "clBuildProgram"
  | "clCompileProgram"
  | "clLinkProgram"
  | "clUnloadCompiler"
  | "clUnloadPlatformCompiler"
  | "clGetProgramInfo"
  | "clGetProgramBuildInfo"
  | "clCreateKernel"
  | "clCreateKernelsInProgram"
  | "clCloneKernel"
  | "clRetainKernel"
  | "clReleaseKernel"
  | "clSetKernelArg"
  | "clGetKernelInfo"
  | "clGetKernelArgInfo"
  | "clGetKernelWorkGroupInfo"
  | "clGetKernelSubGroupInfo"
  | "clEnqueueNDRangeKernel"
  | "clEnqueueTask"
  | "clEnqueueReadBuffer"
  | "clEnqueueWriteBuffer"
  | "clEnqueueReadBufferRect"
  | "clEnqueueWriteBufferRect"
  | "clEnqueueReadImage"
  | "clEnqueueWriteImage"
  | "clEnqueueMapBuffer"
  | "clEnqueueMapImage"
  | "clEnqueueUnmapMemObject"
  | "clEnqueueCopyBuffer"
  | "clEnqueueCopyBufferRect"
  | "clEnqueueCopyImage"
  | "clEnqueueCopyImageToBuffer"
  | "clEnqueueCopyBufferToImage"
  | "clEnqueueFillBuffer"
  | "clEnqueueFillImage"
  | "clEnqueueMigrateMemObjects"
  | "clCreateUserEvent"
  | "clSetUserEventStatus"
  | "clRetainEvent"
  | "clReleaseEvent"
  | "clWaitForEvents"
  | "clGetEventInfo"
  | "clGetEventProfilingInfo"
  | "clSetEventCallback"
  | "clEnqueueMarkerWithWaitList"
  | "clEnqueueBarrierWithWaitList"
  | "clEnqueueMarker"
  | "clEnqueueBarrier"
  | "clEnqueueWaitForEvents";

/** By the number that each entry point passes: its name, the types of its arguments, and the form of its result. */
export const ENTRY_POINTS: [EntryPoint, ArgumentType[], string][] = [
  ["clGetPlatformIDs",[],"list:platform"],
  ["clGetPlatformInfo",["platform","uint"],"info:Platform"],
  ["clGetDeviceIDs",["platform","flags"],"list:device"],
  ["clGetDeviceInfo",["device","uint"],"info:Device"],
  ["clCreateSubDevices",["device","partition"],"list:device"],
  ["clRetainDevice",["device"],"status"],
  ["clReleaseDevice",["device"],"status"],
  ["clGetDeviceAndHostTimer",["device","timer","timer"],"written"],
  ["clGetHostTimer",["device","timer"],"written"],
  ["clCreateContext",["properties","device[]","contextError"],"object:context"],
  ["clCreateContextFromType",["properties","flags","contextError"],"object:context"],
  ["clRetainContext",["context"],"status"],
  ["clReleaseContext",["context"],"status"],
  ["clGetContextInfo",["context","uint"],"info:Context"],
  ["clSetContextDestructorCallback",["context","contextCallback"],"status"],
  ["clCreateCommandQueue",["context","device","flags"],"object:queue"],
  ["clCreateCommandQueueWithProperties",["context","device","ints"],"object:queue"],
  ["clRetainCommandQueue",["queue"],"status"],
  ["clReleaseCommandQueue",["queue"],"status"],
  ["clGetCommandQueueInfo",["queue","uint"],"info:Queue"],
  ["clFlush",["queue"],"status"],
  ["clFinish",["queue"],"status"],
  ["clCreateBuffer",["context","flags","size","transferData"],"object:mem"],
  ["clCreateBufferWithProperties",["context","ints","flags","size","transferData"],"object:mem"],
  ["clCreateSubBuffer",["mem","flags","uint","bufferRegion"],"object:mem"],
  ["clCreateImage",["context","flags","format","imageDescription","transferData"],"object:mem"],
  ["clCreateImageWithProperties",["context","ints","flags","format","imageDescription","transferData"],"object:mem"],
  ["clCreateImage2D",["context","flags","format","size","size","size","transferData"],"object:mem"],
  ["clCreateImage3D",["context","flags","format","size","size","size","size","size","transferData"],"object:mem"],
  ["clRetainMemObject",["mem"],"status"],
  ["clReleaseMemObject",["mem"],"status"],
  ["clGetSupportedImageFormats",["context","flags","uint"],"list:format"],
  ["clGetMemObjectInfo",["mem","uint"],"info:Mem"],
  ["clGetImageInfo",["mem","uint"],"info:Image"],
  ["clSetMemObjectDestructorCallback",["mem","memCallback"],"status"],
  ["clCreateSampler",["context","bool","uint","uint"],"object:sampler"],
  ["clCreateSamplerWithProperties",["context","ints"],"object:sampler"],
  ["clRetainSampler",["sampler"],"status"],
  ["clReleaseSampler",["sampler"],"status"],
  ["clGetSamplerInfo",["sampler","uint"],"info:Sampler"],
  ["clCreateProgramWithSource",["context","source"],"object:program"],
  ["clCreateProgramWithBinary",["context","device[]","data[]"],"object:program"],
  ["clRetainProgram",["program"],"status"],
  ["clReleaseProgram",["program"],"status"],
  ["clBuildProgram",["program","device[]","string","programCallback"],"status"],
  ["clCompileProgram",["program","device[]","string","program[]","string[]","programCallback"],"status"],
  ["clLinkProgram",["context","device[]","string","program[]","programCallback"],"object:program"],
  ["clUnloadCompiler",[],"status"],
  ["clUnloadPlatformCompiler",["platform"],"status"],
  ["clGetProgramInfo",["program","uint"],"info:Program"],
  ["clGetProgramBuildInfo",["program","device","uint"],"info:Build"],
  ["clCreateKernel",["program","string"],"object:kernel"],
  ["clCreateKernelsInProgram",["program"],"list:kernel"],
  ["clCloneKernel",["kernel"],"object:kernel"],
  ["clRetainKernel",["kernel"],"status"],
  ["clReleaseKernel",["kernel"],"status"],
  ["clSetKernelArg",["kernel","uint","argument"],"status"],
  ["clGetKernelInfo",["kernel","uint"],"info:Kernel"],
  ["clGetKernelArgInfo",["kernel","uint","uint"],"info:Argument"],
  ["clGetKernelWorkGroupInfo",["kernel","device","uint"],"info:WorkGroup"],
  ["clGetKernelSubGroupInfo",["kernel","device","uint","argument"],"info:SubGroup"],
  ["clEnqueueNDRangeKernel",["queue","kernel","uint","sizes","sizes","sizes","waitList","newEvent"],"status"],
  ["clEnqueueTask",["queue","kernel","waitList","newEvent"],"status"],
  ["clEnqueueReadBuffer",["queue","mem","bool","size","size","transferData","waitList","newEvent"],"status"],
  ["clEnqueueWriteBuffer",["queue","mem","bool","size","size","constData","waitList","newEvent"],"status"],
  ["clEnqueueReadBufferRect",["queue","mem","bool","triple","triple","triple","size","size","size","size","transferData","waitList","newEvent"],"status"],
  ["clEnqueueWriteBufferRect",["queue","mem","bool","triple","triple","triple","size","size","size","size","constData","waitList","newEvent"],"status"],
  ["clEnqueueReadImage",["queue","mem","bool","triple","triple","size","size","transferData","waitList","newEvent"],"status"],
  ["clEnqueueWriteImage",["queue","mem","bool","triple","triple","size","size","constData","waitList","newEvent"],"status"],
  ["clEnqueueMapBuffer",["queue","mem","bool","flags","size","size","waitList","newEvent"],"pointer"],
  ["clEnqueueMapImage",["queue","mem","bool","flags","triple","triple","pitch","pitch","waitList","newEvent"],"pointer"],
  ["clEnqueueUnmapMemObject",["queue","mem","data","waitList","newEvent"],"status"],
  ["clEnqueueCopyBuffer",["queue","mem","mem","size","size","size","waitList","newEvent"],"status"],
  ["clEnqueueCopyBufferRect",["queue","mem","mem","triple","triple","triple","size","size","size","size","waitList","newEvent"],"status"],
  ["clEnqueueCopyImage",["queue","mem","mem","triple","triple","triple","waitList","newEvent"],"status"],
  ["clEnqueueCopyImageToBuffer",["queue","mem","mem","triple","triple","size","waitList","newEvent"],"status"],
  ["clEnqueueCopyBufferToImage",["queue","mem","mem","size","triple","triple","waitList","newEvent"],"status"],
  ["clEnqueueFillBuffer",["queue","mem","bytes","size","size","waitList","newEvent"],"status"],
  ["clEnqueueFillImage",["queue","mem","color","triple","triple","waitList","newEvent"],"status"],
  ["clEnqueueMigrateMemObjects",["queue","mem[]","flags","waitList","newEvent"],"status"],
  ["clCreateUserEvent",["context"],"object:event"],
  ["clSetUserEventStatus",["event","int"],"status"],
  ["clRetainEvent",["event"],"status"],
  ["clReleaseEvent",["event"],"status"],
  ["clWaitForEvents",["event[]"],"status"],
  ["clGetEventInfo",["event","uint"],"info:Event"],
  ["clGetEventProfilingInfo",["event","uint"],"info:Profiling"],
  ["clSetEventCallback",["event","int","eventCallback"],"status"],
  ["clEnqueueMarkerWithWaitList",["queue","waitList","newEvent"],"status"],
  ["clEnqueueBarrierWithWaitList",["queue","waitList","newEvent"],"status"],
  ["clEnqueueMarker",["queue","newEvent"],"status"],
  ["clEnqueueBarrier",["queue"],"status"],
  ["clEnqueueWaitForEvents",["queue","event[]"],"status"],
];

/** The type of each query's answer. */
export const QUERIES: Record<string, Record<number, string>> = {
  Platform: {
    2304: "string",
    2305: "string",
    2306: "string",
    2307: "string",
    2308: "string",
    2309: "ulong",
    2310: "uint",
    2311: "versions",
  },
  Device: {
    4139: "string",
    4140: "string",
    4141: "string",
    4142: "string",
    4143: "string",
    4144: "string",
    4157: "string",
    4159: "string",
    4187: "string",
    4210: "string",
    4097: "uint",
    4098: "uint",
    4099: "uint",
    4102: "uint",
    4103: "uint",
    4104: "uint",
    4105: "uint",
    4106: "uint",
    4107: "uint",
    4148: "uint",
    4150: "uint",
    4151: "uint",
    4152: "uint",
    4153: "uint",
    4154: "uint",
    4155: "uint",
    4156: "uint",
    4108: "uint",
    4109: "uint",
    4110: "uint",
    4111: "uint",
    4172: "uint",
    4120: "uint",
    4121: "uint",
    4122: "uint",
    4124: "uint",
    4125: "uint",
    4129: "uint",
    4130: "uint",
    4163: "uint",
    4167: "references",
    4170: "uint",
    4171: "uint",
    4175: "uint",
    4176: "uint",
    4177: "uint",
    4178: "uint",
    4181: "uint",
    4182: "uint",
    4183: "uint",
    4184: "uint",
    4185: "uint",
    4186: "uint",
    4188: "uint",
    4190: "uint",
    16384: "uint",
    16385: "uint",
    16386: "uint",
    16387: "uint",
    4096: "ulong",
    4112: "ulong",
    4123: "ulong",
    4146: "ulong",
    4147: "ulong",
    4126: "ulong",
    4127: "ulong",
    4128: "ulong",
    4131: "ulong",
    4137: "ulong",
    4138: "ulong",
    4165: "ulong",
    4174: "ulong",
    4179: "ulong",
    4195: "ulong",
    4196: "ulong",
    4208: "ulong",
    16945: "ulong",
    16946: "ulong",
    16947: "ulong",
    4100: "size",
    4113: "size",
    4114: "size",
    4115: "size",
    4116: "size",
    4117: "size",
    4119: "size",
    4133: "size",
    4160: "size",
    4161: "size",
    4169: "size",
    4173: "size",
    4180: "size",
    4199: "size",
    4118: "bool",
    4132: "bool",
    4134: "bool",
    4135: "bool",
    4136: "bool",
    4149: "bool",
    4158: "bool",
    4168: "bool",
    4189: "bool",
    4197: "bool",
    4200: "bool",
    4201: "bool",
    4209: "bool",
    16388: "bool",
    16389: "bool",
    16390: "bool",
    4101: "sizes",
    4164: "sizes",
    4166: "sizes",
    16648: "sizes",
    4192: "versions",
    4193: "versions",
    4194: "versions",
    4198: "versions",
    4207: "versions",
    4145: "platform",
    4162: "device|null",
  },
  Context: {
    4224: "references",
    4227: "uint",
    4226: "properties",
    4225: "device[]",
  },
  Queue: {
    4240: "context",
    4241: "device",
    4242: "references",
    4243: "ulong",
    4248: "ulongs",
    4245: "null",
  },
  Mem: {
    4352: "uint",
    4356: "uint",
    4357: "references",
    4353: "ulong",
    4354: "size",
    4360: "size",
    4358: "context",
    4361: "bool",
    4362: "ulongs",
    4355: "null",
    4359: "mem|null",
  },
  Image: {
    4368: "format",
    4369: "size",
    4370: "size",
    4371: "size",
    4372: "size",
    4373: "size",
    4374: "size",
    4375: "size",
    4377: "uint",
    4378: "uint",
    4376: "mem|null",
  },
  Sampler: {
    4432: "references",
    4435: "uint",
    4436: "uint",
    4433: "context",
    4434: "bool",
    4440: "ulongs",
  },
  Program: {
    4448: "references",
    4450: "uint",
    4449: "context",
    4452: "string",
    4456: "string",
    4457: "string",
    4455: "size",
    4453: "sizes",
    4458: "bool",
    4459: "bool",
    4451: "device[]",
    4454: "mapping[]",
  },
  Build: {
    4481: "int",
    4482: "string",
    4483: "string",
    4484: "uint",
    4485: "size",
  },
  Kernel: {
    4496: "string",
    4501: "string",
    4497: "uint",
    4498: "references",
    4499: "context",
    4500: "program",
  },
  Argument: {
    4502: "uint",
    4503: "uint",
    4504: "string",
    4506: "string",
    4505: "ulong",
  },
  WorkGroup: {
    4528: "size",
    4531: "size",
    4529: "sizes",
    4533: "sizes",
    4530: "ulong",
    4532: "ulong",
    16649: "ulong",
  },
  SubGroup: {
    8243: "size",
    8244: "size",
    4537: "size",
    4538: "size",
    16650: "size",
    4536: "sizes",
  },
  Event: {
    4561: "uint",
    4562: "references",
    4563: "int",
    4564: "context",
    4560: "queue|null",
  },
  Profiling: {
    4736: "ulong",
    4737: "ulong",
    4738: "ulong",
    4739: "ulong",
    4740: "ulong",
  },
};
