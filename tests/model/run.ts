/** Runs a program on a client and on the model side by side. It throws where they disagree. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Model } from "./model.ts";

export const LIMITS = { memoryBytes: 1 << 20 };
const SOURCE = readFileSync(new URL("kernels.cl", import.meta.url), "utf8");
const OUT_OF_ORDER = 2;
const [LENGTH, BYTES] = [4, 16];
const four = (value) => Array(LENGTH).fill(value);
const blend = (k) => (target, source) => target.map((value, at) => (value * 3 + source[at] + k) & 0xffff);

/** What programs share, since it takes long to make. */
export async function openWorld(cl) {
  const gpus = [await cl.open(), await cl.open()];
  const kernels = await Promise.all(gpus.map(async (gpu) => (await gpu.build(SOURCE)).kernels));
  const another = (bits) => cl.clCreateCommandQueue(gpus[0].context, gpus[0].device.handle, bits);
  const queues = [gpus[0].queue, another(0), another(cl.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE), gpus[1].queue];
  return { cl, gpus, kernels, queues };
}

class Run {
  model = new Model();
  /** Each status and each result, in the order of the calls. */
  trace = [];
  objects = new Map();
  /** The queue that has last used each memory object in this batch. */
  lastQueue = new Map();

  constructor(world) {
    Object.assign(this, world);
    this.gpus.forEach((gpu, side) => {
      for (const index of [0, 1, 2]) this.add(`buffer ${side} ${index}`, gpu.buffer(Int32Array, LENGTH));
      for (const index of [0, 1]) this.add(`image ${side} ${index}`, gpu.image(1, 1));
    });
    const clone = ({ handle }) => this.cl.clCloneKernel(handle);
    this.clones = this.kernels.map(({ blend, paint }) => ({ blend: clone(blend), paint: clone(paint) }));
  }

  add(name, object) {
    this.objects.set(name, object);
    this.model.add(name, four(0));
  }

  /** Makes a call, and judges its outcome once that is known: 0 or a value for success, or a negative code. */
  call(mode, name, args, judge = () => {}) {
    const place = this.trace.push(name) - 1;
    const note = (outcome) => {
      const shown = typeof outcome === "number" ? outcome : ArrayBuffer.isView(outcome) ? [...outcome] : 0;
      this.trace[place] = `${name} ${shown}`;
      judge(shown);
      return outcome;
    };
    const codeOf = (error) => (error instanceof this.cl.CLError && !error.fatal ? error.code : assert.fail(error));
    if (mode === "blocking") {
      let outcome;
      try {
        outcome = this.cl[name](...args);
      } catch (error) {
        outcome = codeOf(error);
      }
      // The page is now told of one failure, and the model does not know which. So the batch ends.
      if (outcome < 0 && this.model.anySpoiled) this.interrupted = true;
      return note(outcome);
    }
    const promise = (mode === "async" ? this.cl.async[name](...args) : args())
      .then((value) => value, codeOf)
      .then(note);
    promise.catch(() => {});
    this.promises.push(promise);
    return promise;
  }

  succeeds = (outcome) => assert.equal(outcome, 0, "a good call has failed");
  fails = (outcome) => assert.ok(outcome < 0, `a call that must fail gave ${outcome}`);

  /** Orders `queue` behind the last use of `names` on any other. */
  acquire(queue, ...names) {
    for (const name of names) {
      const from = this.lastQueue.get(name) ?? queue;
      this.lastQueue.set(name, queue);
      if (from === queue) continue;
      const marker = this.cl.createEvent();
      this.call("async", "clEnqueueMarkerWithWaitList", [this.queues[from], null, marker], this.succeeds);
      this.call("async", "clEnqueueBarrierWithWaitList", [this.queues[queue], [marker]], this.succeeds);
      this.cl.clReleaseEvent(marker);
      this.model.order(from, queue);
      this.keepOrder(from);
    }
  }

  keepOrder(queue) {
    if (queue !== OUT_OF_ORDER) return;
    this.call("async", "clEnqueueBarrier", [this.queues[queue]], this.succeeds);
    this.model.command(queue, { inherits: this.model.queues[queue].spoiled });
  }

  userEvent(side, status) {
    const event = this.cl.clCreateUserEvent(this.gpus[side].context);
    if (status) this.cl.clSetUserEventStatus(event, status);
    return event;
  }

  setUserEvent() {
    if (!this.gate) return;
    this.cl.clSetUserEventStatus(this.gate, this.model.userEventFails ? -77 : 0);
    this.cl.clReleaseEvent(this.gate);
    this.gate = undefined;
    this.model.setUserEvent();
  }

  /** Fills in what follows from a step's random choices. */
  resolve(step) {
    const side = step.queue === 3 ? 1 : 0;
    const hasEveryday = step.queue === 0 || step.queue === 3;
    const mode = step.mode === "everyday" && !hasEveryday ? "async" : step.mode;
    const after = mode === "everyday" || side === 1 ? "" : step.after;
    const [target, source] = [step.target, step.source].map((index) => `buffer ${side} ${index}`);
    const waitList = () => {
      if (after === "failed event") return [this.userEvent(0, -55)];
      if (after) this.gate ??= this.userEvent(0);
      return after ? [this.gate] : null;
    };
    return { ...step, side, mode, after, target, source, waitList, handle: this.queues[step.queue] };
  }

  /** A command that is not a read. `issue` makes it through the everyday API. */
  command(step, name, args, issue, { refused, ...effects }) {
    const { mode, queue, after } = step;
    refused ||= after === "failed event";
    const behindUserEvent = after === "user event" && !refused;
    if (mode === "everyday") issue();
    else this.call(mode, name, [step.handle, ...args, step.waitList()], refused ? this.fails : this.succeeds);
    // A refusal that the page hears at once spoils nothing.
    if (!(refused && mode === "blocking")) this.model.command(queue, { refused, behindUserEvent, ...effects });
  }

  /** Returns false if the page has heard of a refusal, and so does not launch. */
  setArguments({ mode }, kernel, values, bad) {
    return values.every((value, index) => {
      const judge = index === bad ? this.fails : this.succeeds;
      return !(this.call(mode, "clSetKernelArg", [kernel, index, value?.handle ?? value], judge) < 0);
    });
  }

  launch(step) {
    const { side, target, fault, value, mode } = step;
    const source = step.source === target ? `buffer ${side} ${(Number(target.at(-1)) + 1) % 3}` : step.source;
    this.acquire(step.queue, target, source);
    const bad = fault === "foreign buffer" ? 1 : fault === "wrong type" && mode !== "everyday" ? 2 : -1;
    const input = this.objects.get(bad === 1 ? `buffer ${1 - side} 0` : source);
    const values = [this.objects.get(target), input, bad === 2 ? "text" : value];
    const local = fault === "bad local size" ? 3 : 2;
    const kernel = this.clones[side].blend;
    if (mode !== "everyday" && !this.setArguments(step, kernel, values, bad)) return;
    const issue = () => this.kernels[side].blend({ global: LENGTH, local }, ...values);
    const effects = { refused: bad >= 0 || local === 3, reads: source, writes: target, effect: blend(value) };
    this.command(step, "clEnqueueNDRangeKernel", [kernel, 1, null, [LENGTH], [local]], issue, effects);
  }

  paint(step) {
    const { side, mode, value } = step;
    const name = `image ${side} ${step.flag ? 1 : 0}`;
    if (step.fault === "failed image" && mode === "everyday") {
      this.tooLarge[side] ??= this.gpus[side].image(1024, 1024);
      this.kernels[side].paint(1, this.tooLarge[side], value);
      this.model.command(step.queue, { refused: true });
      return;
    }
    this.acquire(step.queue, name);
    const [kernel, values] = [this.clones[side].paint, [this.objects.get(name), value]];
    if (mode !== "everyday") this.setArguments(step, kernel, values);
    const issue = () => this.kernels[side].paint(1, ...values);
    this.command(step, "clEnqueueNDRangeKernel", [kernel, 1, null, [1], [1]], issue, {
      writes: name,
      effect: () => four(value),
    });
  }

  /** A fill, a copy or a write. */
  store(step) {
    const { kind, target, source, value, mode } = step;
    if (kind === "copy" && source === target) return;
    this.acquire(step.queue, ...(kind === "copy" ? [target, source] : [target]));
    const [to, from] = [this.objects.get(target), this.objects.get(source)];
    const offset = step.fault === "bad range" && mode !== "everyday" ? 4 : 0;
    const values = Int32Array.from(four(value));
    const [name, args, issue] = {
      fill: ["clEnqueueFillBuffer", [to.handle, Int32Array.of(value), offset, BYTES], () => to.fill(value)],
      copy: ["clEnqueueCopyBuffer", [from.handle, to.handle, 0, offset, BYTES], () => from.copyTo(to)],
      write: [
        "clEnqueueWriteBuffer",
        [to.handle, step.flag, offset, BYTES, values],
        () => this.call(mode, "write", () => to.write(values), this.succeeds),
      ],
    }[kind];
    const effect = (_, copied) => copied ?? four(value);
    this.command(step, name, args, issue, {
      refused: offset > 0,
      reads: kind === "copy" ? source : undefined,
      writes: target,
      effect,
    });
    values.fill(-1);
  }

  /** A thread that blocks cannot set the user event that it waits for, nor hear a read by a lane that cannot block. */
  modeOfWait({ mode, after }) {
    return mode === "blocking" && (this.gate || this.hasUnheardRead || after === "user event") ? "async" : mode;
  }

  judgeWait(queue, expected) {
    const mustFail = expected === null || this.model.waitFails(queue);
    return (outcome) => {
      if (mustFail) this.fails(outcome);
      else assert.deepEqual(outcome, expected);
    };
  }

  read(step) {
    const { queue, source, after } = step;
    const mode = this.modeOfWait(step);
    this.acquire(queue, source);
    const buffer = this.objects.get(source);
    const expected = after === "failed event" ? null : this.model.read(queue, source, after === "user event");
    const args = mode === "everyday" ? () => buffer.read() : [step.handle, buffer.handle, 0, LENGTH, step.waitList()];
    this.call(mode, "clEnqueueReadInt32Array", args, this.judgeWait(queue, expected));
  }

  finish(step) {
    const mode = this.modeOfWait({ mode: step.mode });
    const args = mode === "everyday" ? () => this.gpus[step.side].finish() : [step.handle];
    this.call(mode, "clFinish", args, this.judgeWait(step.queue, 0));
  }

  /** A non-blocking read. Returns its bytes, or null if it must fail. */
  readLater(step, mode, into, look, lost = false) {
    const { queue, source } = step;
    this.acquire(queue, source);
    const expected = this.model.read(queue, source, false);
    this.hasUnheardRead ||= mode === "async" && Boolean(this.cl.link.shared);
    this.call(
      mode,
      "clEnqueueReadBuffer",
      [step.handle, this.objects.get(source).handle, false, 0, BYTES, into],
      this.succeeds,
    );
    if (!expected || lost) this.model.queues[queue].failedRead = true;
    else this.checks.push(() => assert.deepEqual([...look()], expected));
    return expected;
  }

  staging(step) {
    const staging = new Int32Array(LENGTH).fill(-1);
    const mode = step.mode === "async" && !this.cl.link.shared ? "async" : "blocking";
    this.acquire(step.queue, step.target, step.source);
    const bytes = this.readLater(step, mode, staging, () => staging);
    if (!bytes || step.kind === "later read") return;
    this.keepOrder(step.queue);
    const args = [this.objects.get(step.target).handle, false, 0, BYTES, staging];
    const plain = { ...step, mode, after: "", waitList: () => null };
    this.command(plain, "clEnqueueWriteBuffer", args, null, { writes: step.target, effect: () => bytes });
  }

  growMemory(step) {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: 2 });
    const view = () => new Int32Array(memory.buffer, 64, LENGTH);
    const byAddress = step.flag;
    this.readLater(step, "async", byAddress ? { memory, offset: 64 } : view(), view, !byAddress);
    memory.grow(1);
  }

  regainParent({ side }) {
    const { cl } = this;
    const parent = cl.clCreateBuffer(this.gpus[side].context, 0, BYTES);
    const child = cl.clCreateSubBuffer(parent, 0, cl.CL_BUFFER_CREATE_TYPE_REGION, { origin: 0, size: 4 });
    cl.clReleaseMemObject(parent);
    this.call(
      "blocking",
      "clRetainMemObject",
      [cl.clGetMemObjectInfo(child, cl.CL_MEM_ASSOCIATED_MEMOBJECT)],
      this.succeeds,
    );
    for (const mem of [child, parent]) this.call("blocking", "clReleaseMemObject", [mem], this.succeeds);
  }

  passMemoryLimit({ side }) {
    const args = [this.gpus[side].context, 0, 0.75 * LIMITS.memoryBytes];
    const first = this.call("blocking", "clCreateBuffer", args, this.succeeds);
    this.call("blocking", "clCreateBuffer", args, this.fails);
    this.cl.clReleaseMemObject(first);
  }

  step(step) {
    const { launch, paint, store, read, finish, staging, growMemory, regainParent, passMemoryLimit, setUserEvent } =
      this;
    const methods = { launch, paint, read, finish, staging, fill: store, copy: store, write: store };
    const others = { "later read": staging, "growing memory": growMemory, "regained parent": regainParent };
    ({ ...methods, ...others, "memory limit": passMemoryLimit, "set event": setUserEvent })[step.kind].call(this, step);
    if (!this.interrupted) this.keepOrder(step.queue);
  }

  /** Repeats a wait until it succeeds. Each failure is reported once, and nothing that is not spoiled may fail. */
  async untilTold(name, mayFail, wait) {
    for (let tries = 0; ; tries++) {
      const outcome = await this.call("everyday", name, wait);
      if (!(outcome < 0)) return outcome;
      assert.ok(mayFail && tries < 40, `${name} fails with ${outcome}, after ${tries} earlier failures`);
    }
  }

  async batch({ steps, userEventFails }) {
    Object.assign(this, { promises: [], checks: [], interrupted: false });
    this.model.userEventFails = userEventFails;
    this.lastQueue.clear();
    for (const step of steps) if (!this.interrupted) this.step(this.resolve(step));
    this.setUserEvent();
    await Promise.all(this.promises);
    // What is spoiled is waited for one at a time, since each error tells the page of one cause.
    const inTurn = async (items, isSpoiled, wait) => {
      await Promise.all(items.filter((item) => !isSpoiled(item)).map(wait));
      for (const item of items.filter(isSpoiled)) await wait(item);
    };
    const finishFails = (index) => this.model.waitFails(index);
    const finish = async (index) => (await this.cl.async.clFinish(this.queues[index])) || undefined;
    await inTurn([0, 1, 2, 3], finishFails, (index) =>
      this.untilTold(`queue ${index}`, finishFails(index), () => finish(index)),
    );
    for (const check of this.checks) check();
    const readBack = async ([name, { value, spoiled }]) => {
      const object = this.objects.get(name);
      const read = async () =>
        name.startsWith("image")
          ? (await object.read({ width: 1, height: 1, data: new Uint8Array(4) })).data
          : object.read();
      assert.deepEqual([name, ...(await this.untilTold(name, spoiled, read))], [name, ...value]);
    };
    await inTurn([...this.model.memories], ([, { spoiled }]) => spoiled, readBack);
    this.model.goOn();
  }
}

/** Resolves to the trace. */
export async function runProgram(world, program) {
  const run = Object.assign(new Run(world), { tooLarge: [] });
  for (const batch of program) await run.batch(batch);
  for (const kernel of run.clones.flatMap(Object.values)) world.cl.clReleaseKernel(kernel);
  for (const object of [...run.objects.values(), ...run.tooLarge]) object?.dispose();
  return run.trace;
}
