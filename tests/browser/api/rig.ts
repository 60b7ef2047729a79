/** What a case is given: the C-named calls in one mode, "blocking" or "async", and a context to use them in. */
import { equal, matches } from "./check.ts";

/** The names of the calls that have run, to show that none goes untested. */
export const exercised = new Set();

export async function createRig(cl, mode) {
  const calls = mode === "blocking" ? cl : cl.async;
  const api = new Proxy(
    {},
    {
      get:
        (_, name) =>
        (...values) => {
          exercised.add(name);
          return calls[name](...values);
        },
    },
  );
  const [platform] = await api.clGetPlatformIDs();
  const [device] = await api.clGetDeviceIDs(platform, cl.CL_DEVICE_TYPE_ALL);
  const context = await api.clCreateContext(null, [device]);
  const queue = await api.clCreateCommandQueue(context, device, cl.CL_QUEUE_PROFILING_ENABLE);
  const programs = new Map();
  const kernelSource = async (name) => (await fetch(new URL(`/kernels/${name}.cl`, self.origin))).text();

  const rig = {
    cl,
    api,
    platform,
    device,
    context,
    queue,
    kernelSource,
    version: async () => Number(/\d\.\d/.exec(await api.clGetDeviceInfo(device, cl.CL_DEVICE_VERSION))),
    async succeeds(status) {
      if ((await status) !== cl.CL_SUCCESS) throw cl.lastError;
    },
    /** Expects a call that returns a status to return `name`, and to explain it. */
    async returns(name, pattern, status) {
      equal([await status, cl.lastError?.name], [cl[name], name]);
      matches(cl.lastError.message, pattern);
    },
    async build(source, options = "") {
      const program = await api.clCreateProgramWithSource(context, source);
      await rig.succeeds(api.clBuildProgram(program, [device], options));
      return program;
    },
    async kernel(name, file = "basics") {
      if (!programs.has(file)) programs.set(file, await rig.build(await kernelSource(file)));
      return api.clCreateKernel(programs.get(file), name);
    },
    /** A buffer of that many bytes, or with those contents. */
    buffer: (data) =>
      typeof data === "number"
        ? api.clCreateBuffer(context, cl.CL_MEM_READ_WRITE, data)
        : api.clCreateBuffer(context, cl.CL_MEM_COPY_HOST_PTR, data.byteLength, data),
    async launch(kernel, values, global, local = null) {
      for (const [index, value] of values.entries()) await rig.succeeds(api.clSetKernelArg(kernel, index, value));
      await rig.succeeds(api.clEnqueueNDRangeKernel(queue, kernel, global.length, null, global, local));
    },
    ints: (buffer, count) => api.clEnqueueReadInt32Array(queue, buffer, 0, count),
    bytes: (buffer, count) => api.clEnqueueReadUint8Array(queue, buffer, 0, count),
  };
  return rig;
}
