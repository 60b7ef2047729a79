import { equal, ok, randomBytes, sameBytes, throws } from "../check.ts";

export default {
  async "a blocking wait gives the bytes of a read that was made with cl.async, or is refused"(rig) {
    const { cl, queue } = rig;
    const buffer = await rig.buffer(Int32Array.of(5, 6));
    const into = new Int32Array(2);
    const queued = cl.async.clEnqueueReadBuffer(queue, buffer, false, 0, 8, into);
    try {
      cl.clFinish(queue);
    } catch (error) {
      equal(error.name, "PAGECL_CANNOT_BLOCK");
      await rig.succeeds(cl.async.clFinish(queue));
    }
    equal(into, [5, 6]);
    await rig.succeeds(queued);
  },

  async "a callback can set the user event that a wait is behind"(rig) {
    const { api, cl, queue } = rig;
    const program = await rig.build("kernel void slow(global volatile int* x) { while (x[0] < 2000000) x[0]++; }");
    const [kernel, buffer] = [await api.clCreateKernel(program, "slow"), await rig.buffer(4)];
    for (const calls of [api, cl.async]) {
      const [marker, gate] = [await api.createEvent(), await api.clCreateUserEvent(rig.context)];
      await rig.succeeds(api.clEnqueueWriteInt32Array(queue, buffer, 0, 1, [0]));
      await rig.launch(kernel, [buffer], [1]);
      await rig.succeeds(api.clEnqueueMarker(queue, marker));
      await rig.succeeds(api.clEnqueueBarrierWithWaitList(queue, [gate]));
      const set = calls.clSetEventCallback(marker, cl.CL_COMPLETE, () =>
        api.clSetUserEventStatus(gate, cl.CL_COMPLETE),
      );
      await rig.succeeds(api.clFinish(queue));
      await rig.succeeds(set);
      equal(await rig.ints(buffer, 1), [2000000]);
    }
  },

  async "an event reports its command, status and times, and can be filled in again"(rig) {
    const { api, cl, queue } = rig;
    const [kernel, buffer, event] = [await rig.kernel("increment"), await rig.buffer(2 ** 21), await api.createEvent()];
    await rig.succeeds(api.clSetKernelArg(kernel, 0, buffer));
    const commands = [
      [
        cl.CL_COMMAND_NDRANGE_KERNEL,
        () => api.clEnqueueNDRangeKernel(queue, kernel, 1, null, [4096], null, null, event),
      ],
      [
        cl.CL_COMMAND_WRITE_BUFFER,
        () => api.clEnqueueWriteBuffer(queue, buffer, true, 0, 2 ** 20 + 4, randomBytes(2 ** 21), [event], event),
      ],
    ];
    for (const [type, enqueue] of commands) {
      await rig.succeeds(enqueue());
      await rig.succeeds(api.clWaitForEvents(1, [event]));
      equal(await api.clGetEventInfo(event, cl.CL_EVENT_COMMAND_TYPE), type);
      equal(await api.clGetEventInfo(event, cl.CL_EVENT_COMMAND_EXECUTION_STATUS), cl.CL_COMPLETE);
      const times = [];
      for (const name of ["QUEUED", "START", "END"])
        times.push(await api.clGetEventProfilingInfo(event, cl[`CL_PROFILING_COMMAND_${name}`]));
      ok(times[0] <= times[1] && times[1] < times[2], `${times} rise`);
    }
    await rig.succeeds(api.clEnqueueMarker(await api.clCreateCommandQueue(rig.context, rig.device, 0), event));
    await throws("CL_PROFILING_INFO_NOT_AVAILABLE", /CL_QUEUE_PROFILING_ENABLE/, () =>
      api.clGetEventProfilingInfo(event, cl.CL_PROFILING_COMMAND_END),
    );
  },

  async "more than a window of writes and reads waits behind a user event without deadlock"(rig) {
    const { api, cl, queue } = rig;
    const size = 5 * 2 ** 20;
    const [data, back, buffer] = [randomBytes(size), new Uint8Array(size), await rig.buffer(size)];
    const [gate, read] = [await api.clCreateUserEvent(rig.context), await api.createEvent()];
    await rig.succeeds(api.clEnqueueWriteBuffer(queue, buffer, false, 0, size, data, [gate]));
    await rig.succeeds(api.clEnqueueReadBuffer(queue, buffer, false, 0, size, back, null, read));
    ok((await api.clGetEventInfo(read, cl.CL_EVENT_COMMAND_EXECUTION_STATUS)) > cl.CL_COMPLETE, "the read waits");
    await rig.succeeds(api.clSetUserEventStatus(gate, cl.CL_COMPLETE));
    await rig.succeeds(api.clWaitForEvents([read]));
    sameBytes(back, data);
    await rig.returns("CL_INVALID_OPERATION", /set before/, api.clSetUserEventStatus(gate, cl.CL_COMPLETE));
    await rig.returns("CL_INVALID_EVENT", /not a user event/, api.clSetUserEventStatus(read, cl.CL_COMPLETE));
  },

  async "a finish behind a user event ends when another call sets it"(rig) {
    const { api, cl, queue } = rig;
    const gate = await api.clCreateUserEvent(rig.context);
    await rig.succeeds(api.clEnqueueWaitForEvents(queue, [gate]));
    let finished = false;
    const finish = cl.async.clFinish(queue).then(() => {
      finished = true;
    });
    equal([await api.clGetEventInfo(gate, cl.CL_EVENT_COMMAND_EXECUTION_STATUS), finished], [cl.CL_SUBMITTED, false]);
    await rig.succeeds(api.clSetUserEventStatus(gate, cl.CL_COMPLETE));
    await finish;
  },

  async "a failed user event fails the command behind it, and the session goes on"(rig) {
    const { api, cl } = rig;
    const queue = await api.clCreateCommandQueue(rig.context, rig.device);
    const [gate, done, buffer] = [
      await api.clCreateUserEvent(rig.context),
      await api.createEvent(),
      await rig.buffer(4),
    ];
    await rig.ints(buffer, 1);
    await rig.succeeds(api.clEnqueueFillBuffer(queue, buffer, Int32Array.of(1), 0, 4, [gate], done));
    await rig.succeeds(api.clSetUserEventStatus(gate, -99));
    await rig.returns(
      "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST",
      /ended with status -/,
      api.clWaitForEvents([done]),
    );
    equal(await api.clGetEventInfo(gate, cl.CL_EVENT_COMMAND_EXECUTION_STATUS), -99);
    equal(await rig.ints(buffer, 1), [0]);
  },

  async "a read that does not block has its bytes in place after clFinish, and when its callback runs"(rig) {
    const { api, cl, queue } = rig;
    const buffer = await rig.buffer(Int32Array.of(7, 8));
    const [first, second, event] = [new Int32Array(1), new Int32Array(1), await api.createEvent()];
    await rig.succeeds(api.clEnqueueReadBuffer(queue, buffer, cl.CL_FALSE, 0, 4, first));
    await rig.succeeds(api.clFinish(queue));
    equal(first, [7]);
    await rig.returns("CL_INVALID_VALUE", /do not fit/, api.clEnqueueReadBuffer(queue, buffer, false, 8, 4, first));
    await rig.succeeds(api.clEnqueueReadBuffer(queue, buffer, false, 4, 4, second, null, event));
    const called = Promise.withResolvers();
    await rig.succeeds(
      api.clSetEventCallback(event, cl.CL_COMPLETE, (which, status) =>
        called.resolve([which === event, status, second[0]]),
      ),
    );
    await rig.succeeds(api.clFlush(queue));
    equal(await called.promise, [true, cl.CL_COMPLETE, 8]);
  },

  async "an out-of-order queue follows wait lists and barriers, and other queues see a blocking write"(rig) {
    const { api, cl, context, device } = rig;
    const loose = await api.clCreateCommandQueueWithProperties(context, device, [
      cl.CL_QUEUE_PROPERTIES,
      cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
      0,
    ]);
    const count = 300000;
    const [kernel, buffer, event] = [
      await rig.kernel("increment"),
      await rig.buffer(4 * count),
      await api.createEvent(),
    ];
    const increment = (...ordering) =>
      rig.succeeds(api.clEnqueueNDRangeKernel(loose, kernel, 1, null, [count], [100], ...ordering));
    await rig.succeeds(api.clSetKernelArg(kernel, 0, buffer));
    await rig.succeeds(api.clEnqueueWriteInt32Array(rig.queue, buffer, 0, count, new Int32Array(count).fill(10)));
    await increment(null, event);
    await increment([event], event);
    await rig.succeeds(api.clEnqueueBarrier(loose));
    await increment();
    await rig.succeeds(api.clEnqueueBarrierWithWaitList(loose));
    await rig.succeeds(api.clEnqueueMarkerWithWaitList(loose, null, event));
    sameBytes(await api.clEnqueueReadInt32Array(rig.queue, buffer, 0, count, [event]), new Int32Array(count).fill(13));
  },

  async "a call gets through behind a large read that is not awaited"(rig) {
    const size = 5 * 2 ** 20;
    const buffer = await rig.cl.async.clCreateBuffer(rig.context, 0, size);
    const read = rig.cl.async.clEnqueueReadUint8Array(rig.queue, buffer, 0, size);
    await rig.succeeds(rig.api.clEnqueueWriteUint8Array(rig.queue, buffer, size - 1, 1, [9]));
    equal([(await read).at(-1), await rig.api.clEnqueueReadUint8Array(rig.queue, buffer, size - 1, 1)], [0, [9]]);
  },

  async "calls that are not awaited run in the order that they were made"({ cl, queue, buffer, kernel }) {
    const [scale, values] = [await kernel("scale"), await buffer(2 ** 20)];
    const results = await Promise.all([
      cl.async.clEnqueueWriteFloat32Array(queue, values, 0, 2 ** 18, new Float32Array(2 ** 18).fill(2)),
      cl.async.clSetKernelArg(scale, 0, values),
      cl.async.clSetKernelArg(scale, 1, 3),
      cl.async.clEnqueueNDRangeKernel(queue, scale, 1, [2 ** 18 - 1], [1]),
      cl.async.clEnqueueReadFloat32Array(queue, values, 2 ** 20 - 8, 2),
    ]);
    equal(results, [0, 0, 0, 0, [2, 6]]);
  },

  async "a command behind a user event counts as queued at its call, or the device has no timer"(rig) {
    const { api, cl, context, device, queue } = rig;
    const [gate, done] = [await api.clCreateUserEvent(context), await api.createEvent()];
    await rig.succeeds(api.clEnqueueFillBuffer(queue, await rig.buffer(4), new Uint8Array(4), 0, 4, [gate], done));
    const timers = await cl.async.clGetDeviceAndHostTimer(device).catch((error) => error);
    await rig.succeeds(api.clSetUserEventStatus(gate, cl.CL_COMPLETE));
    await rig.succeeds(api.clWaitForEvents([done]));
    const queued = await api.clGetEventProfilingInfo(done, cl.CL_PROFILING_COMMAND_QUEUED);
    ok(queued <= timers.device || timers.name === "CL_INVALID_OPERATION", `${queued} is before ${timers.device}`);
  },
};
