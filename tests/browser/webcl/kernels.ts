import { expect, test } from "vitest";

export function kernels(inPage) {
  test("setArg takes the declared type, and the other sign only where the values agree", async () => {
    const result = await inPage(() => {
      const { queue, bufferOf, read, build } = setUp();
      const kernel = build().createKernel("values");
      const output = bufferOf(new Int32Array(2));
      const values = [output, new Uint32Array([1, 2]), new Uint32Array([1, 2, 3]), new Uint32Array([4])];
      values.forEach((value, index) => void kernel.setArg(index, value));
      const launch = () => queue.enqueueNDRangeKernel(kernel, 1, null, [1]);
      const errors = [
        thrown(launch),
        thrown(() => kernel.setArg(5, output)),
        thrown(() => kernel.setArg(0, new Int32Array(2))),
        thrown(() => kernel.setArg(1, 5)),
        thrown(() => kernel.setArg(2, new Float32Array(3))),
        thrown(() => kernel.setArg(2, new Uint32Array([1, 2, 2 ** 31]))),
        thrown(() => kernel.setArg(2, new Int32Array(2))),
        thrown(() => kernel.setArg(3, new Uint32Array([0]))),
      ];
      kernel.setArg(4, bufferOf(new Int32Array([10])));
      launch();
      return { errors, output: read(output, Int32Array) };
    });
    expect(result).toEqual({
      errors: [
        ...["INVALID_KERNEL_ARGS", "INVALID_ARG_INDEX", ...Array(4).fill("INVALID_ARG_VALUE")],
        ...["INVALID_ARG_SIZE", "INVALID_ARG_SIZE"],
      ],
      output: [17, 2],
    });
  });

  test("getArgInfo gives normalised names", async () => {
    const result = await inPage(() => {
      const program = setUp().build();
      const describe = (name, index) => Object.values(program.createKernel(name).getArgInfo(index)).join(" ");
      const asked = { scale: [0, 2], values: [2, 3, 4], mirror: [1, 2] };
      return Object.entries(asked).flatMap(([name, indices]) => indices.map((index) => describe(name, index)));
    });
    expect(result).toEqual([
      "input float global none",
      "factor float private none",
      "triple int3 private none",
      "scratch int local none",
      "tally Tally constant none",
      "target image2d_t private write_only",
      "sampler sampler_t private none",
    ]);
  });

  test("a bad index range is named, even after a good launch", async () => {
    const result = await inPage(() => {
      const { queue, bufferOf, build } = setUp();
      const kernel = build().createKernel("scale");
      const buffer = bufferOf(new Float32Array(4));
      [buffer, buffer, new Float32Array(1)].forEach((value, index) => void kernel.setArg(index, value));
      const ranges = [
        [1, null, [4], [2]],
        [4, null, [4]],
        [2, null, [4]],
        [1, null, [2 ** 32]],
        [1, [2 ** 32 - 2], [4]],
        [1, null, [4], [3]],
        [1, null, null],
      ];
      return ranges.map((range) => thrown(() => queue.enqueueNDRangeKernel(kernel, ...range)));
    });
    expect(result).toEqual([
      ...["ok", "INVALID_WORK_DIMENSION", "INVALID_GLOBAL_WORK_SIZE", "INVALID_GLOBAL_WORK_SIZE"],
      ...["INVALID_GLOBAL_OFFSET", "INVALID_WORK_GROUP_SIZE", "TypeError"],
    ]);
  });
}

/** These depend on the driver and not on the browser. */
export function language(inPage) {
  const buildWith = (options) => {
    const { context, device } = setUp();
    const program = context.createProgram(load("restricted.cl"));
    const name = thrown(() => program.build(null, options));
    return { name, log: program.getBuildInfo(device, webcl.PROGRAM_BUILD_LOG) };
  };

  test.each([
    ["GOTO", /:23:.*goto_is_not_in_WebCL/],
    ["PRINTF", /printf_is_not_in_WebCL/],
    ["ASYNC_COPY", /async_work_group_copy_is_not_in_WebCL/],
    ["IMAGE_1D", /image1d_t_is_not_in_WebCL/],
    ["KERNEL_CALL", /cannot call a kernel/],
    ["STRUCT", /'pair' of kernel 'takesStruct'/],
    ["DOUBLE", /double_needs_KHR_fp64/],
    ["UNDECLARED", /:35:.*missing/],
  ])("a program with %s fails to build, and the log says why", async (macro, reason) => {
    expect(await inPage(buildWith, `-D ${macro}`)).toEqual({
      name: "BUILD_PROGRAM_FAILURE",
      log: expect.stringMatching(reason),
    });
  });

  test("what the preprocessor skips is harmless, and cl keeps all of OpenCL C", async () => {
    expect((await inPage(buildWith, '-w -DUNUSED="a b" -cl-mad-enable')).name).toBe("ok");
    const status = await inPage(() => {
      const context = cl.clCreateContextFromType(null, cl.CL_DEVICE_TYPE_DEFAULT);
      const program = cl.clCreateProgramWithSource(context, load("restricted.cl"));
      return cl.clBuildProgram(program, null, "-D GOTO -D STRUCT -D DOUBLE_PRAGMA -cl-std=CL1.2");
    });
    expect(status).toBe(0);
  });

  test("options outside WebCL's list, long names and a rebuild under a kernel are refused", async () => {
    const result = await inPage(() => {
      const { context, build } = setUp();
      const program = build();
      const long = context.createProgram(load("kernels.cl").replace("scale", "s".repeat(256)));
      const refused = ["-cl-std=CL1.2", "-I .", "-D"].map((options) => thrown(() => program.build(null, options)));
      program.createKernel("scale");
      return [...refused, thrown(() => long.build()), thrown(() => program.build())];
    });
    expect(result).toEqual([...Array(3).fill("INVALID_BUILD_OPTIONS"), "BUILD_PROGRAM_FAILURE", "INVALID_OPERATION"]);
  });

  test("a build with a callback calls it however the build ends", async () => {
    const result = await inPage(async () => {
      const { context, device } = setUp();
      const source = load("restricted.cl");
      const outcomes = [];
      for (const options of ["", "-D GOTO", "-D STRUCT"]) {
        const program = context.createProgram(source);
        await new Promise((resolve) => program.build(null, options, resolve));
        outcomes.push([
          program.getBuildInfo(device, webcl.PROGRAM_BUILD_STATUS),
          thrown(() => program.createKernel("first")),
          program.getInfo(webcl.PROGRAM_SOURCE) === source,
        ]);
      }
      return outcomes;
    });
    const failed = [-2, "INVALID_PROGRAM_EXECUTABLE", true];
    expect(result).toEqual([[0, "ok", true], failed, failed]);
  });

  test("doubles need KHR_fp64, which may be enabled after the program is created", async () => {
    const result = await inPage(() => {
      const { context, device, queue, bufferOf, read } = setUp();
      const program = context.createProgram(load("restricted.cl"));
      const state = () => [
        thrown(() => program.build(null, "-D DOUBLE_PRAGMA")),
        device.getInfo(webcl.DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE) > 0,
      ];
      const states = [state(), [device.enableExtension("KHR_fp64"), webcl.enableExtension("KHR_gl_sharing")], state()];
      const kernel = program.createKernel("second");
      const output = bufferOf(new Int32Array([10, 0]));
      kernel.setArg(0, output);
      kernel.setArg(1, new Uint32Array([4]));
      queue.enqueueNDRangeKernel(kernel, 1, null, [1]);
      return [...states, read(output, Int32Array), kernel.getInfo(webcl.KERNEL_PROGRAM) === program];
    });
    await inPage.reload();
    expect(result).toEqual([["WEBCL_EXTENSION_NOT_ENABLED", false], [true, false], ["ok", true], [15, 1], true]);
  });
}
