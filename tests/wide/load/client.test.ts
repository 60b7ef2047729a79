/** The real client and host under load, at the user's limits, and where the page cannot block. */
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { childrenOf, memoryOf } from "../../../tools/processes.ts";
import { nodeClient } from "../../model/node-client.ts";

const MIB = 1 << 20;

async function open(options) {
  const cl = await nodeClient(options);
  onTestFinished(() => cl.close());
  const gpu = await cl.open();
  const { kernels } = await gpu.build(readFileSync(new URL("../../model/kernels.cl", import.meta.url), "utf8"));
  const x = gpu.buffer(Int32Array, 1);
  kernels.count(1, x);
  x.fill(0);
  await gpu.finish();
  const [worker] = childrenOf(cl.link.host.pid);
  return { cl, gpu, x, count: kernels.count, worker };
}

/** Keeps the device busy, so that what is queued behind piles up unless it is held back. */
function keepBusy(gpu) {
  const large = gpu.buffer(Uint8Array, 64 * MIB);
  for (let round = 0; round < 20; round++) large.fill(round);
}

test("a user event that nothing waits on leaves flow control on", async () => {
  const { cl, gpu, worker } = await open({ sharedFile: true });
  const unset = cl.clCreateUserEvent(gpu.context);
  const [values, buffer] = [new Uint8Array(8 * MIB), gpu.buffer(Uint8Array, 8 * MIB)];
  const before = memoryOf(worker, "VmHWM");
  keepBusy(gpu);
  for (let round = 0; round < 50; round++) await buffer.write(values.fill(round));
  expect((await buffer.read()).at(-1)).toBe(49);
  expect(memoryOf(worker, "VmHWM") - before).toBeLessThan(160 * MIB);
  expect(cl.clGetEventInfo(unset, cl.CL_EVENT_COMMAND_EXECUTION_STATUS)).toBe(cl.CL_SUBMITTED);
});

test("65,000 waits behind a user event all end when it is set", async () => {
  const { cl, gpu } = await open({ sharedFile: true });
  const gate = cl.clCreateUserEvent(gpu.context);
  cl.clEnqueueWaitForEvents(gpu.queue, [gate]);
  const waits = Array.from({ length: 65_000 }, () => cl.async.clFinish(gpu.queue));
  await cl.async.clSetUserEventStatus(gate, cl.CL_COMPLETE);
  expect(new Set(await Promise.all(waits))).toEqual(new Set([0]));
});

test("a wait behind a user event does not report a command that fails after it", async () => {
  const { cl, gpu, x, count } = await open({});
  const gate = cl.clCreateUserEvent(gpu.context);
  cl.clEnqueueWaitForEvents(gpu.queue, [gate]);
  const earlier = cl.async.clFinish(gpu.queue);
  count({ global: 3, local: 2 }, x);
  cl.clSetUserEventStatus(gate, cl.CL_COMPLETE);
  expect([await earlier, await cl.async.clFinish(gpu.queue)]).toEqual([0, cl.CL_INVALID_WORK_GROUP_SIZE]);
});

test("a failed user event cancels no later command, though another event still holds the queue", async () => {
  const { cl, gpu, x, count } = await open({});
  const [failing, slow] = [1, 2].map(() => cl.clCreateUserEvent(gpu.context));
  cl.clEnqueueWaitForEvents(gpu.queue, [failing, slow]);
  cl.clSetUserEventStatus(failing, -1);
  count(1, x);
  cl.clSetUserEventStatus(slow, cl.CL_COMPLETE);
  expect(await cl.async.clFinish(gpu.queue)).toBe(cl.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  expect([...(await x.read())]).toEqual([1]);
});

test("out of order, a command waits for each barrier before it, and not only the last", async () => {
  const { cl, gpu, x, count } = await open({});
  const [queue, other] = [cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0].map((bits) =>
    cl.clCreateCommandQueue(gpu.context, gpu.device.handle, bits),
  );
  const [soon, late] = [cl.createEvent(), cl.createEvent()];
  const medium = gpu.buffer(Uint8Array, 8 * MIB);
  keepBusy(gpu);
  count(1, x);
  cl.clEnqueueMarker(gpu.queue, late);
  cl.clEnqueueWaitForEvents(queue, [late]);
  const calls = [
    cl.async.clEnqueueFillBuffer(other, medium.handle, Uint8Array.of(1), 0, 8 * MIB, null, soon),
    cl.async.clEnqueueWaitForEvents(queue, [soon]),
    cl.async.clEnqueueReadInt32Array(queue, x.handle, 0, 1),
  ];
  expect(await Promise.all(calls)).toEqual([0, 0, Int32Array.of(1)]);
});

test("long wait lists behind a user event count against the limit on memory", async () => {
  const { cl, gpu } = await open({ limits: { memoryBytes: 4 * MIB } });
  const gate = cl.clCreateUserEvent(gpu.context);
  const waits = Array.from({ length: 10 }, () => cl.async.clWaitForEvents(Array(10_000).fill(gate)));
  await cl.async.clSetUserEventStatus(gate, cl.CL_COMPLETE);
  expect(await Promise.all(waits)).toEqual([
    ...Array(6).fill(0),
    ...Array(4).fill(cl.CL_MEM_OBJECT_ALLOCATION_FAILURE),
  ]);
});

test("writes that are not awaited do not pile up in the page", async () => {
  const { gpu } = await open({ sharedFile: true });
  const [values, buffer] = [new Uint8Array(64 * 1024), gpu.buffer(Uint8Array, 64 * 1024)];
  await buffer.write(values);
  let most = 0;
  const writes = Array.from({ length: 8000 }, (_, round) => {
    if (round % 100 === 0) most = Math.max(most, process.memoryUsage().arrayBuffers);
    return buffer.write(values.fill(round));
  });
  await Promise.all(writes);
  expect([(await buffer.read())[0], most < 256 * MIB]).toEqual([7999 % 256, true]);
});

test("more unawaited launches and reads than the host takes waits each give their own value", async () => {
  const { x, count } = await open({ sharedFile: true });
  const reads = Array.from({ length: 70_000 }, () => count(1, x) ?? x.read());
  expect((await Promise.all(reads)).findIndex(([value], index) => value !== index + 1)).toBe(-1);
});

test("a burst beyond the limit on queued commands is held back, and all of it runs", async () => {
  const { gpu, x, count } = await open({ limits: { queuedCommands: 100 } });
  keepBusy(gpu);
  for (let round = 0; round < 500; round++) count(1, x);
  expect([...(await x.read())]).toEqual([500]);
});

test("a buffer or an event past its limit is refused each time, however often the call has worked", async () => {
  const { cl, gpu } = await open({ limits: { memoryBytes: 4 * MIB, objects: 40 } });
  const outcomes = Array.from({ length: 5 }, () => {
    try {
      return String(cl.clCreateBuffer(gpu.context, 0, MIB));
    } catch ({ name }) {
      return name;
    }
  });
  expect(outcomes).toEqual([...Array(3).fill("[object CLMem]"), ...Array(2).fill("CL_MEM_OBJECT_ALLOCATION_FAILURE")]);
  const events = Array.from({ length: 40 }, () => cl.createEvent());
  expect(events.map((event) => cl.clEnqueueMarker(gpu.queue, event)).at(-1)).toBe(cl.PAGECL_LIMIT);
  expect(cl.clFinish(gpu.queue)).toBe(cl.CL_SUCCESS);
});

test("a call that throws because the page cannot block has not run", async () => {
  const { cl, gpu, x, count } = await open({ cannotBlock: true });
  for (const call of [
    () => cl.clEnqueueNDRangeKernel(gpu.queue, count.handle, 1, null, [1], [1]),
    () => cl.clEnqueueWriteBuffer(gpu.queue, x.handle, true, 0, 4, Int32Array.of(50), null, cl.createEvent()),
    () => cl.clCreateProgramWithSource(gpu.context, "not OpenCL C"),
  ]) {
    expect(call).toThrow(/^PAGECL_CANNOT_BLOCK/);
  }
  expect([...(await x.read())]).toEqual([0]);
  expect(Object.keys((await gpu.build("__kernel void k(int x) {}")).kernels)).toEqual(["k"]);
});

test("disposing of a buffer touches only the kernels that hold it", async () => {
  const { cl, gpu, x, count } = await open({ record: true });
  const others = Array.from({ length: 20 }, () => cl.clCloneKernel(count.handle));
  const y = gpu.buffer(Int32Array, 1);
  cl.clSetKernelArg(others[0], 0, y.handle);
  await gpu.finish();
  cl.link.log.length = 0;
  y.dispose();
  await x.read();
  expect(JSON.stringify(cl.link.log).match(/setMemory/g)).toHaveLength(1);
});

test("builds behind an aborted one are served, or told what to do", async () => {
  const { gpu } = await open({});
  const stop = new AbortController();
  const macros = Array.from({ length: 26 }, (_, at) => `#define A${at + 1} A${at} A${at}\n`).join("");
  const slow = `#define A0\n${macros}__kernel void k(int x) { A26 }`;
  const aborted = [1, 2].map(() => gpu.build(slow, { signal: stop.signal }).catch(({ name }) => name));
  await gpu.finish();
  await gpu.finish();
  stop.abort();
  const next = await gpu.build("__kernel void k(int x) {}").then(({ kernels }) => Object.keys(kernels)[0], String);
  expect([...(await Promise.all(aborted)), next]).toEqual([
    "AbortError",
    "AbortError",
    expect.stringMatching(/^k$|aborted.*cl\.close\(\)/),
  ]);
});
