const device = cl.clGetDeviceIDs(cl.clGetPlatformIDs()[0], cl.CL_DEVICE_TYPE_ALL)[0];
const context = cl.clCreateContext(null, [device]);
const queue = cl.clCreateCommandQueue(context, device, 0);
const program = cl.clCreateProgramWithSource(context, source);
if (cl.clBuildProgram(program, [device], "") !== cl.CL_SUCCESS) throw cl.lastError;
const kernel = cl.clCreateKernel(program, "add");

export function solve({ a, b }, { pieces = 65536 }) {
  const n = a.length;
  const buffers = [0, 1, 2].map(() => cl.clCreateBuffer(context, cl.CL_MEM_READ_WRITE, n * cl.CL_SIZE_FLOAT32));
  cl.clEnqueueWriteFloat32Array(queue, buffers[0], 0, n, a);
  cl.clEnqueueWriteFloat32Array(queue, buffers[1], 0, n, b);

  for (const [index, buffer] of buffers.entries()) cl.clSetKernelArg(kernel, index, buffer);
  cl.clSetKernelArg(kernel, 3, n);
  // A work-group runs on one compute unit, so a few pieces each get a group of their own.
  const status = cl.clEnqueueNDRangeKernel(queue, kernel, 1, null, [pieces], [Math.ceil(pieces / 1024)]);
  if (status !== cl.CL_SUCCESS) throw cl.lastError;

  const c = cl.clEnqueueReadFloat32Array(queue, buffers[2], 0, n);
  for (const buffer of buffers) cl.clReleaseMemObject(buffer);
  return c;
}
