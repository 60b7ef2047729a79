/** Many programs ask only for a GPU, and stop on a machine without one. */
import { C } from "../failure.ts";
import { runtime } from "../runtime.ts";
import { ask, type Steps } from "../steps.ts";

function* hasGpu(): Steps<boolean> {
  try {
    yield* ask("clGetDeviceIDs", null, C.CL_DEVICE_TYPE_GPU);
    return true;
  } catch {
    return false;
  }
}

/** The types of device that answer a program's wish for `type`. */
export function* typesFor(type: number): Steps<number> {
  const needsGpu = type === C.CL_DEVICE_TYPE_GPU;
  if (!needsGpu || (yield* hasGpu())) return type;
  if (runtime.cpuAsGpu) return C.CL_DEVICE_TYPE_CPU;
  runtime.onNoGpu?.();
  return type;
}
