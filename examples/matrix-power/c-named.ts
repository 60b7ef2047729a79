/** A^10 with the blocking, C-named calls, as Tomisawa and Takai wrote it in "GPGPU Plug-in for the Web Browser". */
import type { CL, CLDevice, CLEvent, CLMem } from "pagecl";
import type { MatmulKernel } from "pagecl/array";
import { type Outcome, PRODUCTS } from "./power.ts";

/** These questions are not part of the timed work, so they need not hold up the page. */
async function milliseconds(cl: CL, events: CLEvent[]): Promise<number> {
  const times = (name: typeof cl.CL_PROFILING_COMMAND_START | typeof cl.CL_PROFILING_COMMAND_END) =>
    Promise.all(events.map((event) => cl.async.clGetEventProfilingInfo(event, name)));
  const [starts, ends] = await Promise.all([times(cl.CL_PROFILING_COMMAND_START), times(cl.CL_PROFILING_COMMAND_END)]);
  return ends.reduce((sum, end, i) => sum + (end - Number(starts[i])), 0) / 1e6;
}

/** `cl` is that of the device's machine. */
export async function cNamedPower(cl: CL, device: CLDevice, tuning: MatmulKernel, n: number) {
  const check = (status: number): void => {
    if (status !== cl.CL_SUCCESS) throw cl.lastError;
  };
  const context = cl.clCreateContext(null, [device]);
  const queue = cl.clCreateCommandQueue(context, device, cl.CL_QUEUE_PROFILING_ENABLE);
  const program = cl.clCreateProgramWithSource(context, tuning.source);
  const options = Object.entries(tuning.defines).map(([name, value]) => `-D${name}=${value}`);
  // Compiling takes seconds, in which a blocked page could not hear Stop.
  check(await cl.async.clBuildProgram(program, [device], options.join(" ")));
  const kernel = cl.clCreateKernel(program, "multiply");
  const createMatrix = () => cl.clCreateBuffer(context, cl.CL_MEM_READ_WRITE, n * n * cl.CL_SIZE_FLOAT32);
  const [a, even, odd] = [createMatrix(), createMatrix(), createMatrix()];

  function enqueueProduct(left: CLMem, product: CLMem, event?: CLEvent): void {
    for (const [index, value] of [left, a, product, n].entries()) check(cl.clSetKernelArg(kernel, index, value));
    check(cl.clEnqueueNDRangeKernel(queue, kernel, 2, null, tuning.global, tuning.local, null, event));
  }
  // A driver may finish compiling at the first launch.
  enqueueProduct(a, even);
  check(await cl.async.clFinish(queue));

  /** With `isLong`, the page awaits the device before the read, which would otherwise freeze it for the whole run. */
  async function run(matrix: Float32Array, isLong: boolean): Promise<Outcome> {
    const [written, read] = [cl.createEvent(), cl.createEvent()];
    const launches = Array.from({ length: PRODUCTS }, () => cl.createEvent());
    const start = performance.now();
    check(cl.clEnqueueWriteFloat32Array(queue, a, 0, n * n, matrix, null, written));
    let power = a;
    for (const [i, launched] of launches.entries()) {
      const next = i % 2 === 0 ? even : odd;
      enqueueProduct(power, next, launched);
      power = next;
    }
    if (isLong) check(await cl.async.clFinish(queue));
    const result = cl.clEnqueueReadFloat32Array(queue, power, 0, n * n, null, read);
    const total = performance.now() - start;

    const kernelTime = await milliseconds(cl, launches);
    const copy = await milliseconds(cl, [written, read]);
    for (const event of [written, read, ...launches]) cl.clReleaseEvent(event);
    return { kernel: kernelTime, copy, total, result };
  }

  function release(): void {
    for (const matrix of [a, even, odd]) cl.clReleaseMemObject(matrix);
    cl.clReleaseKernel(kernel);
    cl.clReleaseProgram(program);
    cl.clReleaseCommandQueue(queue);
    cl.clReleaseContext(context);
  }

  return { run, [Symbol.dispose]: release };
}
