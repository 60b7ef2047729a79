/** Where a failure goes: to what it has spoiled, until the page has been told, and nowhere else. */
import { equal, matches, ok, sameBytes, throws } from "../check.ts";

const SOURCE = `
__kernel void count(__global int* x) { x[get_global_id(0)]++; }
__kernel void take(__global int* x, __global const int* y) { x[0] = y[0]; }
__kernel void paint(__write_only image2d_t image, int k) { write_imagef(image, (int2)(0, 0), (float4)(k / 255.0f)); }`;
const FAILED_EVENT = "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST";

async function open({ cl }) {
  const gpu = await cl.open();
  return { gpu, ...(await gpu.build(SOURCE)).kernels };
}

export default {
  async "a launch with another gpu's buffer does not run on the last one, and only its own gpu hears of it"(rig) {
    const [{ gpu, count }, other] = [await open(rig), await rig.cl.open()];
    const [mine, theirs] = [gpu.buffer(Int32Array, 1), other.buffer(Int32Array.of(5))];
    count(1, mine);
    count(1, theirs);
    await other.finish();
    equal(await theirs.read(), [5]);
    await throws("CL_INVALID_MEM_OBJECT", /clSetKernelArg\("count"\).*another context/, () => mine.read());
    equal(await mine.read(), [1]);
  },

  async "an image that could not be made fails each launch, and the last image is untouched"(rig) {
    const { gpu, paint } = await open(rig);
    const [good, failed] = [gpu.image(1, 1), gpu.image(2 ** 20, 1)];
    paint(1, good, 7);
    for (const value of [8, 9]) {
      paint(1, failed, value);
      await throws("CL_INVALID_IMAGE_SIZE", /takes from 1 to/, () => gpu.finish());
    }
    equal((await good.read()).data, [7, 7, 7, 7]);
  },

  async "a failure follows the data to other buffers and queues, and spares the rest"(rig) {
    const { gpu, count, take } = await open(rig);
    const [first, second, input] = [0, 0, 3].map((value) => gpu.buffer(Int32Array.of(value, 0)));
    const queue = await rig.api.clCreateCommandQueue(gpu.context, gpu.device.handle);
    await gpu.finish();
    take({ global: 2, local: 3 }, first, input);
    take(1, second, first);
    const read = (buffer) => rig.cl.async.clEnqueueReadInt32Array(queue, buffer.handle, 0, 1);
    const [spoiled, spared, finished] = await Promise.allSettled([
      read(second),
      read(input),
      rig.cl.async.clFinish(queue),
    ]);
    matches(spoiled.reason.message, /an earlier clEnqueueNDRangeKernel\("take"\) failed/);
    equal([spared.value, finished.value], [[3], 0]);
    count(1, second);
    equal(await second.read(), [1, 0]);
  },

  async "a tuner catches one error for many bad launches, and goes on with the same buffers"(rig) {
    const { gpu, count } = await open(rig);
    const x = gpu.buffer(Int32Array, 4);
    for (const local of [3, 3, 2 ** 20, 2]) count({ global: 4, local }, x);
    await throws("CL_INVALID_WORK_GROUP_SIZE", /local size 3/, () => gpu.finish());
    count({ global: 4, local: 2 }, x);
    equal(await x.read(), [1, 1, 1, 1]);
  },

  async "a wait that the page has aborted tells it nothing"(rig) {
    const { gpu, count } = await open(rig);
    const [x, stop] = [gpu.buffer(Int32Array, 4), new AbortController()];
    count({ global: 4, local: 3 }, x);
    const aborted = gpu.finish({ signal: stop.signal }).catch(({ name }) => name);
    stop.abort();
    equal([await aborted, await rig.cl.async.clFinish(rig.queue)], ["AbortError", 0]);
    await throws("CL_INVALID_WORK_GROUP_SIZE", /local size 3/, () => x.read());
  },

  async "of two arguments that are set without awaiting, the first can be set again"(rig) {
    const { gpu, paint } = await open(rig);
    const [a, b, calls] = [gpu.image(1, 1), gpu.image(1, 1), rig.cl.async];
    await Promise.all([a, b].map(({ handle }) => calls.clSetKernelArg(paint.handle, 0, handle)));
    await rig.succeeds(calls.clSetKernelArg(paint.handle, 0, a.handle));
    await rig.succeeds(calls.clSetKernelArg(paint.handle, 1, 4));
    await rig.succeeds(calls.clEnqueueTask(gpu.queue, paint.handle));
    equal([(await a.read()).data[0], (await b.read()).data[0]], [4, 0]);
  },

  async "a launch that has worked is refused behind a failed event, and another queue hears nothing"(rig) {
    const { api, context } = rig;
    const [kernel, buffer, failed] = [
      await rig.kernel("increment"),
      await rig.buffer(4),
      await api.clCreateUserEvent(context),
    ];
    const other = await api.clCreateCommandQueue(context, rig.device);
    await rig.launch(kernel, [buffer], [1]);
    await rig.succeeds(api.clFinish(rig.queue));
    await rig.succeeds(api.clSetUserEventStatus(failed, -5));
    await rig.returns(
      FAILED_EVENT,
      /status -5/,
      api.clEnqueueNDRangeKernel(rig.queue, kernel, 1, null, [1], null, [failed]),
    );
    equal(await api.clEnqueueReadInt32Array(other, buffer, 0, 1), [1]);
  },

  async "a barrier or a marker behind a user event that fails or is released gives an error, and the session lives"(
    rig,
  ) {
    const { api } = rig;
    const [kernel, buffer] = [await rig.kernel("increment"), await rig.buffer(4)];
    for (const name of ["clEnqueueBarrierWithWaitList", "clEnqueueMarkerWithWaitList"]) {
      for (const end of [(gate) => api.clSetUserEventStatus(gate, -5), api.clReleaseEvent]) {
        const gate = await api.clCreateUserEvent(rig.context);
        await rig.succeeds(api[name](rig.queue, [gate]));
        await rig.launch(kernel, [buffer], [1]);
        await rig.succeeds(end(gate));
        await rig.returns(FAILED_EVENT, /a user event ahead of it failed/, api.clFinish(rig.queue));
        equal(await rig.ints(buffer, 1), [0]);
      }
    }
  },

  async "each kind of wait that is held reports a launch that was cancelled while another event held it"(rig) {
    const { api, cl, queue } = rig;
    const [kernel, written, spared] = [await rig.kernel("increment"), await rig.buffer(4), await rig.buffer(4)];
    await rig.succeeds(api.clSetKernelArg(kernel, 0, written));
    for (const wait of [
      () => cl.async.clEnqueueReadBuffer(queue, spared, true, 0, 4, new Int32Array(1)),
      () => cl.async.clFinish(queue),
      (marker) => cl.async.clWaitForEvents([marker]),
    ]) {
      const [slow, failing] = [await api.clCreateUserEvent(rig.context), await api.clCreateUserEvent(rig.context)];
      const marker = await api.createEvent();
      await rig.succeeds(api.clEnqueueTask(queue, kernel, [slow, failing]));
      await rig.succeeds(api.clSetUserEventStatus(failing, -5));
      await rig.succeeds(api.clEnqueueMarkerWithWaitList(queue, [slow], marker));
      const waited = wait(marker);
      await rig.succeeds(api.clSetUserEventStatus(slow, cl.CL_COMPLETE));
      await rig.returns(FAILED_EVENT, /a user event ahead of it failed/, waited);
      equal(await rig.ints(written, 1), [0]);
    }
  },

  async "a launch behind a user event keeps the arguments that it was queued with, and holds up nothing else"(rig) {
    const { api, cl } = rig;
    const loose = await api.clCreateCommandQueue(rig.context, rig.device, cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    const [kernel, held, free] = [await rig.kernel("increment"), await rig.buffer(4), await rig.buffer(4)];
    const [gate, done] = [await api.clCreateUserEvent(rig.context), await api.createEvent()];
    for (const [buffer, ...ordering] of [
      [held, [gate]],
      [free, null, done],
    ]) {
      await rig.succeeds(api.clSetKernelArg(kernel, 0, buffer));
      await rig.succeeds(api.clEnqueueTask(loose, kernel, ...ordering));
    }
    equal([await api.clEnqueueReadInt32Array(loose, free, 0, 1, [done]), await rig.ints(held, 1)], [[1], [0]]);
    await rig.succeeds(api.clSetUserEventStatus(gate, cl.CL_COMPLETE));
    await rig.succeeds(api.clFinish(loose));
    equal([await rig.ints(held, 1), await rig.ints(free, 1)], [[1], [1]]);
  },

  async "a write that waits for a read into its array sends the bytes that were read, and any other sends the old"(
    rig,
  ) {
    const { api, cl, queue } = rig;
    const [other, unrelated] = [
      await api.clCreateCommandQueue(rig.context, rig.device),
      await api.clCreateCommandQueue(rig.context, rig.device),
    ];
    for (const length of [4, 400_000]) {
      const [values, staging, size] = [new Int32Array(length).fill(7), new Int32Array(length).fill(1), 4 * length];
      const [source, after, before] = [await rig.buffer(values), await rig.buffer(size), await rig.buffer(size)];
      const [gate, read] = [await api.clCreateUserEvent(rig.context), await api.createEvent()];
      await rig.succeeds(api.clEnqueueReadBuffer(queue, source, false, 0, size, staging, [gate], read));
      await rig.succeeds(api.clEnqueueWriteBuffer(other, after, false, 0, size, staging, [read]));
      await rig.succeeds(api.clEnqueueWriteBuffer(unrelated, before, false, 0, size, staging));
      await rig.succeeds(api.clSetUserEventStatus(gate, cl.CL_COMPLETE));
      sameBytes(await api.clEnqueueReadInt32Array(other, after, 0, length), values);
      sameBytes(await api.clEnqueueReadInt32Array(unrelated, before, 0, length), new Int32Array(length).fill(1));
    }
  },

  async "a read into a WebAssembly memory that grows fails for a view, and arrives for { memory, offset }"(rig) {
    const { api, cl, queue } = rig;
    const [buffer, memory, read] = [
      await rig.buffer(Int32Array.of(7)),
      new WebAssembly.Memory({ initial: 1 }),
      await api.createEvent(),
    ];
    const readThenGrow = async (data) => {
      const gate = await api.clCreateUserEvent(rig.context);
      await rig.succeeds(api.clEnqueueReadBuffer(queue, buffer, false, 0, 4, data, [gate], read));
      memory.grow(1);
      await rig.succeeds(api.clSetUserEventStatus(gate, cl.CL_COMPLETE));
    };
    await readThenGrow(new Int32Array(memory.buffer, 8, 1));
    await rig.returns("CL_INVALID_VALUE", /earlier read failed.*\{ memory, offset \}/, api.clFinish(queue));
    equal(await api.clGetEventInfo(read, cl.CL_EVENT_COMMAND_EXECUTION_STATUS), cl.CL_INVALID_VALUE);
    await readThenGrow({ memory, offset: 8 });
    await rig.succeeds(api.clFinish(queue));
    equal(new Int32Array(memory.buffer, 8, 1), [7]);
  },

  async "detaching an array in the middle of a large write does no harm, and gives one error if it was lent"(rig) {
    const gpu = await rig.cl.open();
    const [large, small] = [gpu.buffer(Uint8Array, 2 ** 23), gpu.buffer(Int32Array.of(3))];
    const writeAndDetach = (values) => {
      const written = large.write(values.fill(5));
      values.buffer.transfer();
      return written;
    };
    await writeAndDetach(new Uint8Array(large.length));
    equal(await large.slice(-1).read(), [5]);
    // On an isolated page a hostArray is on shared memory, which cannot be detached.
    if (!crossOriginIsolated) {
      const lent = gpu.hostArray(Uint8Array, large.length);
      await throws("CL_INVALID_VALUE", /array was detached or shrunk/, () => writeAndDetach(lent));
    }
    equal(await small.read(), [3]);
    large.dispose();
  },

  async "each parent that a child keeps alive can be got back and retained, and ends with that child"(rig) {
    const { api, cl } = rig;
    const context = await api.clCreateContext(null, [rig.device]);
    const [queue, buffer] = [
      await api.clCreateCommandQueue(context, rig.device),
      await api.clCreateBuffer(context, 0, 4),
    ];
    const [program, event] = [await api.clCreateProgramWithSource(context, SOURCE), await api.createEvent()];
    await rig.succeeds(api.clBuildProgram(program));
    await rig.succeeds(api.clEnqueueMarker(queue, event));
    const kernel = await api.clCreateKernel(program, "count");
    const part = await api.clCreateSubBuffer(buffer, 0, cl.CL_BUFFER_CREATE_TYPE_REGION, { origin: 0, size: 4 });
    const destroyed = Promise.withResolvers();
    await rig.succeeds(api.clSetContextDestructorCallback(context, destroyed.resolve));
    for (const [kind, parent, query] of [
      ["Context", context, () => api.clGetCommandQueueInfo(queue, cl.CL_QUEUE_CONTEXT)],
      ["CommandQueue", queue, () => api.clGetEventInfo(event, cl.CL_EVENT_COMMAND_QUEUE)],
      ["Program", program, () => api.clGetKernelInfo(kernel, cl.CL_KERNEL_PROGRAM)],
      ["MemObject", buffer, () => api.clGetMemObjectInfo(part, cl.CL_MEM_ASSOCIATED_MEMOBJECT)],
    ]) {
      await rig.succeeds(api[`clRelease${kind}`](parent));
      ok((await query()) === parent, `the ${kind} comes back`);
      await rig.succeeds(api[`clRetain${kind}`](parent));
      await rig.succeeds(api[`clRelease${kind}`](parent));
      ok((await api[`clRelease${kind}`](parent)) < 0, `the ${kind} cannot be released once more`);
    }
    await rig.succeeds(api.clRetainContext(context));
    await rig.succeeds(api.clReleaseMemObject(await api.clCreateBuffer(context, 0, 4)));
    await Promise.all([
      api.clReleaseContext(context),
      api.clReleaseEvent(event),
      api.clReleaseKernel(kernel),
      api.clReleaseMemObject(part),
    ]);
    await destroyed.promise;
    await rig.returns("CL_INVALID_CONTEXT", /released/, api.clRetainContext(context));
  },
};
