import { equal, nextTask, sequence, throws } from "../check.ts";

/** For each scalar type: its array, values that it holds, and values that it does not. */
const SCALARS = {
  char: ["Int8", [-128, 127], [128, -129, 0.5]],
  uchar: ["Uint8", [0, 255], [256, -1]],
  short: ["Int16", [-32768, 32767], [32768]],
  ushort: ["Uint16", [0, 65535], [65536]],
  int: ["Int32", [-(2 ** 31), 2 ** 31 - 1], [2 ** 31, Number.NaN, "1", null]],
  uint: ["Uint32", [0, 2 ** 32 - 1], [2 ** 32, -1]],
  long: ["BigInt64", [-(2n ** 63n), 2n ** 63n - 1n], [2n ** 63n, 2 ** 53]],
  ulong: ["BigUint64", [0n, 2n ** 64n - 1n], [-1n, 2n ** 64n]],
  float: ["Float32", [-0, Number.NEGATIVE_INFINITY], [1e39, "1"]],
  double: ["Float64", [0.1, Number.NaN], [{}]],
};
const WIDTHS = [1, 2, 3, 4, 8, 16];

function echoKernel(scalar) {
  const parameters = WIDTHS.map((width) => `${scalar}${width === 1 ? "" : width} v${width}`);
  const stores = WIDTHS.map((width, row) =>
    width === 1 ? "out[0] = v1;" : `vstore${width}(v${width}, 0, out + ${16 * row});`,
  );
  return `__kernel void echo_${scalar}(__global ${scalar}* out, ${parameters.join(", ")}) { ${stores.join(" ")} }`;
}

export default {
  async "scalars and vectors of every type arrive exactly, and what does not fit names the argument"(rig) {
    const { api, queue } = rig;
    const program = await rig.build(
      `#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n${Object.keys(SCALARS).map(echoKernel).join("\n")}`,
    );
    for (const [scalar, [kind, good, bad]] of Object.entries(SCALARS)) {
      const [kernel, out] = [
        await api.clCreateKernel(program, `echo_${scalar}`),
        await rig.buffer(8 * 16 * WIDTHS.length),
      ];
      const vectors = WIDTHS.map((width) => sequence(width).map((lane) => good[(lane + width) % 2]));
      const given = vectors.map((vector, row) =>
        row === 0 ? vector[0] : row % 2 ? vector : globalThis[`${kind}Array`].from(vector),
      );
      await rig.launch(kernel, [out, ...given], [1]);
      const echoed = await api[`clEnqueueRead${kind}Array`](queue, out, 0, 16 * WIDTHS.length);
      equal(
        WIDTHS.map((width, row) => echoed.slice(16 * row, 16 * row + width)),
        vectors,
      );
      for (const value of bad) {
        await rig.returns(
          "CL_INVALID_ARG_VALUE",
          new RegExp(`argument 1 \\(${scalar} v1\\) takes`),
          api.clSetKernelArg(kernel, 1, value),
        );
        await rig.returns(
          "CL_INVALID_ARG_VALUE",
          /v2\) takes .* as component 1/,
          api.clSetKernelArg(kernel, 2, [good[0], value]),
        );
      }
      await rig.returns("CL_INVALID_ARG_SIZE", /an array of 4 numbers/, api.clSetKernelArg(kernel, 4, good));
    }
  },

  async "a kernel that is named like a built-in function keeps its name, or fails to build"(rig) {
    const gpu = await rig.cl.open();
    for (const name of ["step", "dot", "mix", "select"]) {
      const program = await gpu.build(`kernel void ${name}(global int* x) { *x = 7; }`).catch((error) => error);
      if (program.name === "CL_BUILD_PROGRAM_FAILURE") continue;
      equal(Object.keys(program.kernels), [name]);
      equal(await rig.api.clGetProgramInfo(program.handle, rig.cl.CL_PROGRAM_KERNEL_NAMES), name);
      equal(await rig.api.clGetKernelInfo(program.kernels[name].handle, rig.cl.CL_KERNEL_FUNCTION_NAME), name);
      const x = gpu.buffer(Int32Array, 1);
      program.kernels[name](1, x);
      equal([...(await x.read())], [7]);
    }
  },

  async "typedefs are converted by what they stand for, and a struct takes its exact bytes"(rig) {
    const { api } = rig;
    const [kernel, out] = [await rig.kernel("typedefs", "typedefs"), await rig.buffer(48)];
    const settings = new DataView(new ArrayBuffer(16));
    settings.setInt32(0, 3, true);
    settings.setFloat32(12, 0.5, true);
    await rig.launch(kernel, [out, 0.1, [1, 2, -3], -4, 2n ** 63n, settings, true], [1]);
    equal(await api.clEnqueueReadFloat64Array(rig.queue, out, 0, 6), [0.1, -3, -4, 8, 3.5, 1]);
    equal((await api.getKernelParameters(kernel))[0].scalar, "double");
    equal((await api.getKernelParameters(kernel))[2], {
      bytes: 8,
      isConst: false,
      kind: "value",
      name: "b",
      scalar: "short",
      type: "triple",
      width: 3,
    });
    await rig.returns(
      "CL_INVALID_ARG_SIZE",
      /\(Settings e\) takes 16 bytes, not 12/,
      api.clSetKernelArg(kernel, 5, new Float32Array(3)),
    );
    await rig.returns(
      "CL_INVALID_ARG_VALUE",
      /\(tiny c\) takes an integer from -128 to 127, not 200/,
      api.clSetKernelArg(kernel, 3, 200),
    );
  },

  async "half values are read from a buffer, and passed by value where the compiler has them"(rig) {
    const { api } = rig;
    const program =
      await rig.build(`__kernel void load(__global float* out, __global half* in) { out[0] = vload_half(0, in); }
      #ifdef cl_khr_fp16
      #pragma OPENCL EXTENSION cl_khr_fp16 : enable
      __kernel void pass(__global float* out, half value) { out[0] = value; }
      #endif`);
    const out = await rig.buffer(4);
    for (const kernel of await api.clCreateKernelsInProgram(program)) {
      const byValue = (await api.getKernelParameters(kernel))[1].kind === "value";
      await rig.launch(kernel, [out, byValue ? -1.5 : await rig.buffer(Float16Array.of(2.5))], [1]);
      equal(await api.clEnqueueReadFloat32Array(rig.queue, out, 0, 1), [byValue ? -1.5 : 2.5]);
    }
  },

  async "an argument of the wrong kind never reaches the driver"(rig) {
    const { api, cl } = rig;
    const [kernel, buffer] = [await rig.kernel("scale"), await rig.buffer(4)];
    const sampler = await api.clCreateSampler(rig.context, false, cl.CL_ADDRESS_NONE, cl.CL_FILTER_NEAREST);
    for (const value of [5, new BigInt64Array(1), "x", undefined]) {
      await rig.returns(
        "CL_INVALID_MEM_OBJECT",
        /clSetKernelArg\("scale"\): argument 0 \(float\* x\) takes a buffer/,
        api.clSetKernelArg(kernel, 0, value),
      );
    }
    await rig.returns("CL_INVALID_ARG_VALUE", /takes a buffer, not a sampler/, api.clSetKernelArg(kernel, 0, sampler));
    await rig.returns(
      "CL_INVALID_ARG_VALUE",
      /\(float factor\) takes a value, not a buffer/,
      api.clSetKernelArg(kernel, 1, buffer),
    );
    await rig.returns("CL_INVALID_ARG_INDEX", /no argument 2; the kernel has 2/, api.clSetKernelArg(kernel, 2, 1));
    await rig.launch(await rig.kernel("isNull"), [buffer, null], [1]);
    equal(await rig.ints(buffer, 1), [1]);
  },

  async "256 bytes of local memory work, and none or too much is a named error"(rig) {
    const { api } = rig;
    const [kernel, buffer] = [await rig.kernel("reverse"), await rig.buffer(Int32Array.from(sequence(64)))];
    await rig.launch(kernel, [buffer, 256], [64], [64]);
    equal(await rig.ints(buffer, 64), sequence(64).reverse());
    await rig.returns("CL_INVALID_ARG_SIZE", /argument 1 .* at least 1 byte/, api.clSetKernelArg(kernel, 1, 0));
    await rig.succeeds(api.clSetKernelArg(kernel, 1, 2 ** 30));
    await rig.returns(
      "CL_OUT_OF_RESOURCES",
      /needs \d+ bytes of local memory/,
      api.clEnqueueNDRangeKernel(rig.queue, kernel, 1, null, [64], [64]),
    );
  },

  async "a launch with an argument never set gives its index and name"(rig) {
    const kernel = await rig.kernel("scale");
    await rig.succeeds(rig.api.clSetKernelArg(kernel, 0, await rig.buffer(4)));
    await rig.returns(
      "CL_INVALID_KERNEL_ARGS",
      /argument 1 \(float factor\) has not been set/,
      rig.api.clEnqueueTask(rig.queue, kernel),
    );
  },

  async "a bad size gets the right status at once, even after good launches of the same kernel"(rig) {
    const kernel = await rig.kernel("increment");
    const launch = (...range) => rig.api.clEnqueueNDRangeKernel(rig.queue, kernel, ...range);
    const buffer = await rig.buffer(4 * 512);
    for (const size of [16, 32, 512]) await rig.launch(kernel, [buffer], [size], [16]);
    await rig.returns(
      "CL_INVALID_WORK_GROUP_SIZE",
      /\("increment"\): global size 500 is not a multiple of local size 16 in dimension 0. Round it up to 512/,
      launch(1, null, [500], [16]),
    );
    await rig.returns("CL_INVALID_GLOBAL_WORK_SIZE", /at most/, launch(1, null, [2 ** 52], [16]));
    await rig.returns("CL_INVALID_GLOBAL_OFFSET", /offset has 2 elements/, launch(1, [0, 0], [16], [16]));
    await rig.returns("CL_INVALID_WORK_DIMENSION", /dimensions is 4/, launch(4, null, [1, 1, 1, 1]));
    await rig.returns("CL_INVALID_WORK_ITEM_SIZE", /above the device's/, launch(1, null, [2 ** 20], [2 ** 20]));
    await throws("CL_INVALID_WORK_GROUP_SIZE", /requires the local size \[4, 1, 1\]/, async () =>
      rig.launch(await rig.kernel("inFours"), [buffer], [8], [8]),
    );
    equal((await rig.ints(buffer, 512)).filter((_, at) => at % 16 === 0).slice(0, 4), [3, 2, 1, 1]);
  },

  async "three dimensions with an offset, a task, a clone and a kernel without parameters all run"(rig) {
    const { api, queue } = rig;
    const [kernel, out] = [await rig.kernel("place"), await rig.buffer(32)];
    for (const [index, value] of [out, 2, 2].entries()) await rig.succeeds(api.clSetKernelArg(kernel, index, value));
    const clone = await api.clCloneKernel(kernel);
    await rig.succeeds(api.clSetKernelArg(kernel, 1, 0));
    await rig.succeeds(api.clEnqueueNDRangeKernel(queue, clone, 3, [1, 0, 0], [1, 2, 2]));
    await rig.succeeds(api.clEnqueueTask(queue, await rig.kernel("nothing")));
    equal(await rig.ints(out, 8), [0, 1, 0, 11, 0, 101, 0, 111]);
  },

  async "printf from 1,000 work-items reaches the page as text, ahead of the wait's end"(rig) {
    let printed = "";
    const listener = ({ detail }) => {
      printed += detail.text;
    };
    await nextTask();
    rig.cl.addEventListener("printf", listener);
    await rig.launch(await rig.kernel("greet"), [1000], [1000]);
    await rig.succeeds(rig.api.clFinish(rig.queue));
    rig.cl.removeEventListener("printf", listener);
    equal(
      printed.trimEnd().split("\n").sort(),
      sequence(1000).map((item) => `item ${1000 + item} <b>`),
    );
  },
};
