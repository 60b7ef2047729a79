/** Cases that move much or repeat often. Tests run them on fewer set-ups, and watch the host's memory meanwhile. */
import { equal, matches, nextTask, randomBytes, sameBytes } from "../check.ts";

async function collectGarbage() {
  for (let round = 0; round < 3; round++) {
    globalThis.gc();
    await nextTask();
  }
}

export default {
  async "100 MiB goes there and back bit for bit"(rig) {
    const bytes = randomBytes(100 * 2 ** 20);
    const buffer = await rig.buffer(bytes.length);
    await rig.succeeds(
      rig.api.clEnqueueWriteFloat32Array(rig.queue, buffer, 0, bytes.length / 4, new Float32Array(bytes.buffer)),
    );
    sameBytes(await rig.api.clEnqueueReadFloat32Array(rig.queue, buffer, 0, bytes.length / 4), bytes);
    await rig.api.clReleaseMemObject(buffer);
  },

  async "1 MiB is created and released 10,000 times"(rig) {
    for (let round = 0; round < 10000; round++)
      await rig.succeeds(rig.api.clReleaseMemObject(await rig.buffer(2 ** 20)));
    await rig.succeeds(rig.api.clFinish(rig.queue));
  },

  async "60,000 launches with events that the page drops all run"(rig) {
    const { api, queue } = rig;
    const [kernel, buffer] = [await rig.kernel("increment"), await rig.buffer(4)];
    await rig.succeeds(api.clSetKernelArg(kernel, 0, buffer));
    for (let round = 0; round < 60000; round++) {
      await rig.succeeds(api.clEnqueueNDRangeKernel(queue, kernel, 1, null, [1], null, null, await api.createEvent()));
    }
    equal(await rig.ints(buffer, 1), [60000]);
  },

  async "a bound buffer outlives its last reference and a collection, for 10,000 launches"(rig) {
    const { api, queue } = rig;
    const [kernel, out] = [await rig.kernel("isNull"), await rig.buffer(Int32Array.of(5))];
    const released = await rig.buffer(4);
    for (const input of [() => rig.buffer(4), () => released]) {
      await rig.launch(kernel, [out, await input()], [1]);
      if (input() === released) await api.clReleaseMemObject(released);
      await collectGarbage();
      for (let round = 0; round < 10000; round++) await rig.succeeds(api.clEnqueueTask(queue, kernel));
      equal(await rig.ints(out, 1), [0]);
    }
  },

  async "what the page drops is released by the collector"(rig) {
    let released = 0;
    const gpu = await rig.cl.open();
    const drop = () => rig.api.clSetMemObjectDestructorCallback(gpu.buffer(Uint8Array, 4).handle, () => released++);
    for (let round = 0; round < 5; round++) await drop();
    for (let round = 0; round < 50 && released < 5; round++) await collectGarbage();
    equal(released, 5);
  },

  async "dropping large buffers brings a collection about by itself"(rig) {
    let released = 0;
    const gpu = await rig.cl.open();
    for (let round = 0; round < 64 && released === 0; round++) {
      await rig.api.clSetMemObjectDestructorCallback(gpu.buffer(Uint8Array, 2 ** 25).handle, () => released++);
      await gpu.finish();
    }
    equal(released > 0, true);
  },

  async "an everyday loop that never awaits launches 300,000 times"(rig) {
    const gpu = await rig.cl.open();
    const { kernels } = await gpu.build(await rig.kernelSource("basics"));
    const x = gpu.buffer(Int32Array, 1);
    for (let round = 0; round < 300000; round++) kernels.increment(1, x);
    equal(await x.read(), [300000]);
  },

  async "buffers of 2^31 + 16 and 2^32 + 16 bytes end in zeros that can be written, or are a clear size error"(rig) {
    for (const size of [2 ** 31 + 16, 2 ** 32 + 16]) {
      if (size > (await rig.api.clGetDeviceInfo(rig.device, rig.cl.CL_DEVICE_MAX_MEM_ALLOC_SIZE))) {
        matches(await (async () => rig.buffer(size))().catch(String), /^CL_INVALID_BUFFER_SIZE.*takes from 1 to/);
        continue;
      }
      const buffer = await rig.buffer(size);
      await rig.succeeds(rig.api.clEnqueueWriteInt32Array(rig.queue, buffer, size - 4, 1, [7]));
      equal(
        [await rig.api.clEnqueueReadInt32Array(rig.queue, buffer, size - 16, 4), await rig.ints(buffer, 4)],
        [
          [0, 0, 0, 7],
          [0, 0, 0, 0],
        ],
      );
      await rig.api.clReleaseMemObject(buffer);
    }
  },
};
