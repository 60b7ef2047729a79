import { equal, matches, ok, randomBytes, sameBytes, sequence, throws } from "../check.ts";

const opened = new Map();

/** One Gpu for each file of kernels, shared by the cases. */
async function open({ cl, kernelSource }, file = "basics") {
  if (!opened.has(file)) {
    const gpu = await cl.open();
    opened.set(file, { gpu, kernels: (await gpu.build(await kernelSource(file))).kernels });
  }
  return opened.get(file);
}

export default {
  async "a write that is not awaited takes its values at the call, at every size and in every way"({ cl }) {
    const gpu = await cl.open();
    const written = (memory, promise) => promise.then(() => memory);
    const ways = [
      (values) => gpu.buffer(values),
      (values, buffer = gpu.buffer(Float32Array, values.length)) => written(buffer, buffer.write(values)),
      (values, image = gpu.image(Float32Array, { width: 1024, height: values.length / 1024 })) =>
        written(image, image.write(values)),
      async (values) => {
        const buffer = gpu.buffer(Float32Array, values.length);
        const mem = await cl.async.clCreateBuffer(gpu.context, cl.CL_MEM_COPY_HOST_PTR, values.byteLength, values);
        await cl.async.clEnqueueCopyBuffer(gpu.queue, mem, buffer.handle, 0, 0, values.byteLength);
        return buffer;
      },
    ];
    for (const rows of [32, cl.lane.name === "shared" ? 1300 : 260]) {
      const values = new Float32Array(1024 * rows);
      const memories = ways.map((way, index) => way(values.fill(index + 1)));
      values.fill(-1);
      for (const [index, memory] of (await Promise.all(memories)).entries()) {
        equal([rows, index, (await memory.read()).findIndex((value) => value !== index + 1)], [rows, index, -1]);
      }
    }
    gpu.dispose();
  },

  async "a read that is aborted leaves its array alone, and one that is not fills it"(rig) {
    const { gpu } = await open(rig);
    for (const memory of [
      gpu.buffer(Float32Array.of(1, 2)),
      gpu.image(Float32Array.of(1, 2), { width: 2, height: 1 }),
    ]) {
      const [into, stop] = [Float32Array.of(8, 9), new AbortController()];
      const read = memory.read(into, { signal: stop.signal }).catch(({ name }) => name);
      stop.abort();
      equal([await read, await memory.read(), into], ["AbortError", [1, 2], [8, 9]]);
      ok((await memory.read(into, { signal: new AbortController().signal })) === into, "it gives the array back");
      equal(into, [1, 2]);
    }
  },

  async "a device is chosen by type, doubles or index, and a miss lists what there is"({ cl }) {
    const [first] = await cl.devices();
    for (const options of [
      { device: 0 },
      { device: first },
      { device: first.handle, type: first.type, fp64: first.fp64 },
    ]) {
      const gpu = await cl.open(options);
      ok(gpu.device === first, "it is the first device");
      gpu.dispose();
    }
    await throws("CL_DEVICE_NOT_FOUND", /type custom. This machine has device 0: /, () => cl.open({ type: "custom" }));
    await throws("CL_INVALID_VALUE", /options are { type, /, () => cl.open("gpu"));
    await throws("CL_INVALID_VALUE", /type must be one of gpu/, () => cl.open({ type: "GPU" }));
  },

  async "buffers are typed, and are read, written, filled and copied by elements"(rig) {
    const { gpu, kernels } = await open(rig);
    const x = gpu.buffer(Float32Array.of(1, 2, 3));
    kernels.scale({ global: 3 }, x, 2.5);
    const values = await x.read();
    ok(values instanceof Float32Array, "it is a Float32Array");
    equal(values, [2.5, 5, 7.5]);
    await x.write([9], { offset: 2 });
    const y = gpu.buffer(Float32Array, 4);
    y.fill(-1);
    x.copyTo(y);
    const into = new Float32Array(3);
    ok((await y.read(into, { offset: 1 })) === into, "it fills the given array");
    equal(into, [5, 9, -1]);
    await throws("CL_INVALID_VALUE", /4 elements at offset 0 do not fit in a buffer of 3/, () => x.write([1, 2, 3, 4]));
    await throws("CL_INVALID_VALUE", /options are { offset, signal }, not 2/, () => x.write([9], 2));
    await throws("CL_INVALID_VALUE", /not { ofset }/, () => x.read(undefined, { ofset: 1 }));
    await throws("CL_INVALID_VALUE", /options are { offset, length }, not 1/, () => x.fill(7, 1, 2));
    await throws("CL_INVALID_VALUE", /fills a Float32Array, not an Int32Array/, () => x.read(new Int32Array(3)));
    await throws("CL_INVALID_VALUE", /needs its element type/, () => gpu.buffer([1, 2]));
    const empty = gpu.buffer(new Float32Array(0));
    kernels.scale(0, empty, 2);
    equal(await empty.read(), []);
  },

  async "a large buffer starts as the array was at the call"(rig) {
    const { gpu } = await open(rig);
    const bytes = randomBytes(5 * 2 ** 20);
    const buffer = gpu.buffer(bytes);
    bytes.fill(0);
    sameBytes(await buffer.read(), randomBytes(5 * 2 ** 20));
  },

  async "local sizes are chosen for any global size, and local memory is passed by size"(rig) {
    const { gpu, kernels } = await open(rig);
    const x = gpu.buffer(Int32Array.from(sequence(1009)));
    kernels.increment(1009, x);
    kernels.inFours([4], x);
    kernels.reverse({ global: 4, local: 4, offset: 4 }, x, gpu.local(16));
    const values = await x.read();
    equal([values.slice(0, 9), values[1008]], [[4, 4, 4, 4, 8, 7, 6, 5, 9], 1009]);
  },

  async "a bad argument throws at the launch, and a bad range rejects the next wait"(rig) {
    const { gpu, kernels } = await open(rig);
    const x = gpu.buffer(Float32Array, 500);
    await throws("CL_INVALID_VALUE", /not { localSize }/, () => kernels.scale({ global: 4, localSize: 2 }, x, 1));
    await throws("CL_INVALID_KERNEL_ARGS", /takes \(float\* x, float factor\), and got 1/, () => kernels.scale(1, x));
    await throws("CL_INVALID_GLOBAL_WORK_SIZE", /first argument is the range/, () => kernels.scale(x, 2));
    await throws("CL_INVALID_ARG_VALUE", /points at float, and the buffer holds a Float64Array/, () =>
      kernels.scale(1, gpu.buffer(Float64Array, 1), 2),
    );
    await throws("CL_INVALID_ARG_VALUE", /gpu.buffer\(\)/, () => kernels.scale(1, new Float32Array(1), 2));
    kernels.scale({ global: 500, local: 16 }, x, 2);
    await throws("CL_INVALID_WORK_GROUP_SIZE", /"scale".*500 is not a multiple of local size 16/, () => x.read());
    equal((await x.read()).length, 500);
  },

  async "defines and headers reach the compiler, and an error in a header names it"(rig) {
    const { gpu } = await open(rig);
    const source = '#include "half.h"\n__kernel void k(__global float* x) { x[0] = halve(N) + ON + sizeof(WORD); }';
    const defines = { N: 5, ON: true, WORD: '"a \\"b"' };
    const { kernels } = await gpu.build(source, {
      defines,
      headers: { "half.h": "float halve(float x) { return x / 2; }" },
    });
    const x = gpu.buffer(Float32Array, 1);
    kernels.k(1, x);
    equal(await x.read(), [8.5]);
    const error = await throws(
      "CL_BUILD_PROGRAM_FAILURE",
      /half.h, line 2, column 11: .*\n {2}float y = z;\n {12}\^/,
      () => gpu.build(source, { defines, headers: { "half.h": "float halve(float x) {\nfloat y = z;\nreturn y; }" } }),
    );
    matches(error.log, /undeclared/);
  },

  async "time() counts the kernels and the copies that it ran, apart"(rig) {
    const { gpu, kernels } = await open(rig);
    const x = gpu.buffer(Int32Array, 1009);
    const launches = await gpu.time(() => kernels.increment(1009, x));
    const copies = await gpu.time(() => x.read());
    equal(
      [launches.kernel > 0, launches.copy, copies.kernel, copies.copy > 0, copies.result[0]],
      [true, 0, 0, true, 1],
    );
  },

  async "an aborted wait rejects with the signal's reason, and the work goes on"(rig) {
    const { cl } = rig;
    const { gpu } = await open(rig);
    const x = gpu.buffer(Int32Array.of(3));
    const gate = await cl.async.clCreateUserEvent(gpu.context);
    await cl.async.clEnqueueWaitForEvents(gpu.queue, [gate]);
    const controller = new AbortController();
    const read = x.read(undefined, { signal: controller.signal });
    controller.abort("enough");
    equal(await read.catch(String), "enough");
    equal(await gpu.build("", { signal: controller.signal }).catch(String), "enough");
    await cl.async.clSetUserEventStatus(gate, cl.CL_COMPLETE);
    equal(await x.read(), [3]);
  },

  async "what is disposed of is a named error, and disposing twice is not"({ cl, kernelSource }) {
    const gpu = await cl.open();
    const { kernels } = await gpu.build(await kernelSource("basics"));
    const [x, y] = [gpu.buffer(Int32Array, 1), gpu.buffer(Int32Array, 1)];
    kernels.increment(1, x);
    x.dispose();
    x[Symbol.dispose]();
    await throws("CL_INVALID_MEM_OBJECT", /has been released/, () => kernels.increment(1, x));
    kernels.increment(1, y);
    equal(await y.read(), [1]);
    gpu.dispose();
    await throws("CL_INVALID_COMMAND_QUEUE", /has been released/, () => y.read());
  },

  async "images go from a canvas through a kernel to ImageData and a canvas"(rig) {
    const { gpu, kernels } = await open(rig, "images");
    const pen = new OffscreenCanvas(3, 2).getContext("2d");
    pen.fillStyle = "rgb(255 0 55)";
    pen.fillRect(0, 0, 3, 2);
    const [from, to, screen] = [gpu.image(pen.canvas), gpu.image(3, 2), new OffscreenCanvas(1, 1)];
    kernels.invert([3, 2], from, to, gpu.sampler());
    await to.draw(screen);
    equal([screen.width, screen.getContext("2d").getImageData(2, 1, 1, 1).data], [3, [0, 255, 200, 255]]);
    await from.write(await to.read());
    kernels.invert([3, 2], from, to, gpu.sampler({ addressing: "none" }));
    equal((await to.read()).data.slice(0, 4), [255, 0, 55, 255]);
    await throws("CL_INVALID_IMAGE_SIZE", /is 3×2, not 1×1/, () => from.write(new ImageData(1, 1)));
  },
};
