function must(status) {
  if (status !== cl.CL_SUCCESS) throw cl.lastError;
}

const [device] = cl.clGetDeviceIDs(cl.clGetPlatformIDs()[0], cl.CL_DEVICE_TYPE_ALL);
const context = cl.clCreateContext(null, [device]);
const program = cl.clCreateProgramWithSource(context, source);
must(cl.clBuildProgram(program, [device], ""));
const multiply = cl.clCreateKernel(program, "multiply");
const queue = cl.clCreateCommandQueue(context, device, 0);

export function solve({ n, a }, { pieces = 65536 }) {
  const matrix = () => cl.clCreateBuffer(context, cl.CL_MEM_READ_WRITE, n * n * cl.CL_SIZE_FLOAT32);
  const [base, even, odd] = [matrix(), matrix(), matrix()];
  must(cl.clEnqueueWriteFloat32Array(queue, base, 0, n * n, a));

  let power = base;
  for (let exponent = 2; exponent <= 10; exponent++) {
    const next = exponent % 2 === 0 ? even : odd;
    for (const [index, value] of [power, base, next, n].entries()) must(cl.clSetKernelArg(multiply, index, value));
    // A work-group runs on one compute unit, so a few pieces each get a group of their own.
    must(cl.clEnqueueNDRangeKernel(queue, multiply, 1, null, [pieces], [Math.ceil(pieces / 1024)]));
    power = next;
  }

  const result = cl.clEnqueueReadFloat32Array(queue, power, 0, n * n);
  for (const buffer of [base, even, odd]) cl.clReleaseMemObject(buffer);
  return result;
}
