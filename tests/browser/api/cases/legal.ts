/** Unusual calls that the OpenCL specification allows. Where it depends on the device, both answers are checked. */
import { equal, ok } from "../check.ts";

async function kernelOf(rig, body, options = "", attributes = "") {
  return rig.api.clCreateKernel(
    await rig.build(`__kernel ${attributes} void k(__global int* x) { ${body} }`, options),
    "k",
  );
}

export default {
  async "from OpenCL 2.1 on, a command of size 0 succeeds and its event completes"(rig) {
    const { api, cl, queue } = rig;
    const [kernel, a, b, event] = [
      await rig.kernel("increment"),
      await rig.buffer(4),
      await rig.buffer(4),
      await api.createEvent(),
    ];
    await rig.succeeds(api.clSetKernelArg(kernel, 0, a));
    const allowed = (await rig.version()) >= 2.1;
    for (const command of [
      () => api.clEnqueueReadBuffer(queue, a, true, 0, 0, new Uint8Array(0), null, event),
      () => api.clEnqueueReadBuffer(queue, a, false, 4, 0, new Uint8Array(0), null, event),
      () => api.clEnqueueWriteBuffer(queue, a, true, 0, 0, new Uint8Array(0), null, event),
      () => api.clEnqueueCopyBuffer(queue, a, b, 0, 0, 0, null, event),
      () => api.clEnqueueFillBuffer(queue, a, Int32Array.of(1), 0, 0, null, event),
      () => api.clEnqueueNDRangeKernel(queue, kernel, 2, null, [1, 0], null, null, event),
    ]) {
      equal((await command()) === cl.CL_SUCCESS, allowed);
      if (allowed) await rig.succeeds(api.clWaitForEvents([event]));
    }
    equal(await rig.ints(a, 1), [0]);
    await rig.returns("CL_INVALID_VALUE", /size is 0/, api.clEnqueueCopyBuffer(queue, a, b, 8, 0, 0));
  },

  async "the last work-group may be smaller where the device and -cl-std allow it"(rig) {
    const { api, cl, device, queue } = rig;
    const version = await rig.version();
    const allowed =
      version >= 3 ? await api.clGetDeviceInfo(device, cl.CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT) : version >= 2;
    const standard = version >= 2 ? `-cl-std=CL${Math.floor(version)}.0` : "";
    for (const [options, works] of [
      ["", false],
      [standard, allowed],
      [`${standard} -cl-uniform-work-group-size`, false],
    ]) {
      const [kernel, x] = [
        await kernelOf(rig, "x[get_global_id(0)] = get_local_size(0);", options),
        await rig.buffer(20),
      ];
      await rig.succeeds(api.clSetKernelArg(kernel, 0, x));
      equal(
        await api.clEnqueueNDRangeKernel(queue, kernel, 1, null, [5], [2]),
        works ? 0 : cl.CL_INVALID_WORK_GROUP_SIZE,
      );
      equal(await rig.ints(x, 5), works ? [2, 2, 2, 2, 1] : [0, 0, 0, 0, 0]);
    }
  },

  async "a null local size is the one that the kernel requires"(rig) {
    const kernel = await kernelOf(
      rig,
      "x[0] = get_local_size(0);",
      "",
      "__attribute__((reqd_work_group_size(4, 1, 1)))",
    );
    const x = await rig.buffer(4);
    await rig.launch(kernel, [x], [8]);
    equal(await rig.ints(x, 1), [4]);
    await rig.returns(
      "CL_INVALID_WORK_GROUP_SIZE",
      /6 is not a multiple of local size 4/,
      rig.api.clEnqueueNDRangeKernel(rig.queue, kernel, 1, null, [6], null),
    );
  },

  async "a macro's string keeps its quotes, and -cl-std=CL3.1 is the driver's to judge"(rig) {
    const x = await rig.buffer(12);
    const body = "x[0] = sizeof(S); x[1] = sizeof(T); x[2] = N;";
    await rig.launch(await kernelOf(rig, body, '-DS="abc" -D T="\\"a b c\\"" -DN="1 + 2"'), [x], [1]);
    equal(await rig.ints(x, 3), [4, 6, 3]);
    const program = await rig.api.clCreateProgramWithSource(rig.context, "__kernel void k(int x) {}");
    const status = await rig.api.clBuildProgram(program, null, "-cl-std=CL3.1");
    ok(status === 0 || !/is not allowed/.test(rig.cl.lastError.message), "PageCL lets the option through");
  },

  async "a buffer that is migrated keeps its contents, even if they are said not to matter"(rig) {
    const buffer = await rig.buffer(Int32Array.of(5));
    await rig.succeeds(
      rig.api.clEnqueueMigrateMemObjects(rig.queue, [buffer], rig.cl.CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED),
    );
    equal(await rig.ints(buffer, 1), [5]);
  },

  async "rectangles of one buffer may interleave, and may not overlap"(rig) {
    const buffer = await rig.buffer(Uint8Array.of(1, 2, 0, 0, 3, 4, 0, 0));
    const copy = (x) => rig.api.clEnqueueCopyBufferRect(rig.queue, buffer, buffer, [0, 0], [x, 0], [2, 2], 4, 0, 4, 0);
    await rig.returns("CL_MEM_COPY_OVERLAP", /overlap/, copy(1));
    await rig.succeeds(copy(2));
    equal(await rig.bytes(buffer, 8), [1, 2, 1, 2, 3, 4, 3, 4]);
  },
};
