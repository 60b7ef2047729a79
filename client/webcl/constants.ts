/** WebCL's constants: those of OpenCL 1.1 that it keeps, without the `CL_` prefix. */
import { CONSTANTS } from "../session/errors.ts";

/**
 * Single names, and ranges written FIRST..LAST in the order of OpenCL's header. The specification disallows
 * CONTEXT_PLATFORM and MAP_*, which no call takes, but implementations had them and Khronos's suite expects them.
 */
const KEPT = `SUCCESS..EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST INVALID_VALUE..INVALID_OPERATION INVALID_BUFFER_SIZE
INVALID_GLOBAL_WORK_SIZE INVALID_PROPERTY FALSE TRUE PLATFORM_PROFILE..PLATFORM_EXTENSIONS
DEVICE_TYPE_DEFAULT..DEVICE_TYPE_ACCELERATOR DEVICE_TYPE_ALL..DEVICE_MEM_BASE_ADDR_ALIGN
DEVICE_SINGLE_FP_CONFIG..DEVICE_QUEUE_PROPERTIES DEVICE_NAME..DEVICE_PLATFORM
DEVICE_PREFERRED_VECTOR_WIDTH_HALF..DEVICE_OPENCL_C_VERSION FP_DENORM..FP_SOFT_FLOAT NONE..EXEC_KERNEL
QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE QUEUE_PROFILING_ENABLE CONTEXT_DEVICES CONTEXT_NUM_DEVICES CONTEXT_PLATFORM
QUEUE_CONTEXT QUEUE_DEVICE QUEUE_PROPERTIES MEM_READ_WRITE..MEM_READ_ONLY R..RGBx SNORM_INT8..FLOAT MEM_OBJECT_BUFFER
MEM_OBJECT_IMAGE2D MEM_TYPE..MEM_SIZE MEM_CONTEXT..MEM_OFFSET IMAGE_FORMAT..IMAGE_ROW_PITCH IMAGE_WIDTH IMAGE_HEIGHT
ADDRESS_CLAMP_TO_EDGE..FILTER_LINEAR SAMPLER_CONTEXT..SAMPLER_FILTER_MODE MAP_READ MAP_WRITE
PROGRAM_CONTEXT..PROGRAM_SOURCE PROGRAM_BUILD_STATUS..PROGRAM_BUILD_LOG BUILD_SUCCESS..KERNEL_NUM_ARGS KERNEL_CONTEXT
KERNEL_PROGRAM KERNEL_WORK_GROUP_SIZE..KERNEL_PRIVATE_MEM_SIZE EVENT_COMMAND_QUEUE EVENT_COMMAND_TYPE
EVENT_COMMAND_EXECUTION_STATUS..COMMAND_TASK COMMAND_READ_BUFFER..COMMAND_COPY_BUFFER_TO_IMAGE COMMAND_MARKER
COMMAND_READ_BUFFER_RECT..COMMAND_USER COMPLETE..QUEUED PROFILING_COMMAND_QUEUED..PROFILING_COMMAND_END`;

let byName: Record<string, number> | undefined;
let values: Set<number> | undefined;

function select(): Record<string, number> {
  const all = Object.entries(CONSTANTS);
  const position = (name?: string) => all.findIndex(([key]) => key === `CL_${name}`);
  const kept = KEPT.split(/\s/).flatMap((run) => {
    const [first, last = first] = run.split("..");
    return all.slice(position(first), position(last) + 1);
  });
  return Object.fromEntries(kept.map(([key, value]) => [key.slice("CL_".length), value]));
}

export function constants(): Record<string, number> {
  byName ??= select();
  return byName;
}

/** Whether WebCL has a constant of this value among OpenCL's from `first` to `last`. */
export function isConstant(value: number, first: number, last: number): boolean {
  values ??= new Set(Object.values(constants()));
  return value >= first && value <= last && values.has(value);
}
