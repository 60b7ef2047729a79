/** Gives a job's value, or the name and message of its error. */
globalThis.outcome = (job) => (async () => job())().catch(({ name, message }) => ({ name, message }));

async function prepare(values) {
  const gpu = await cl.open();
  const { kernels } = await gpu.build(await (await fetch("/kernels.cl")).text());
  globalThis.held = { gpu, kernels, buffer: gpu.buffer(values) };
  return held;
}

globalThis.jobs = {
  /** Gives [2, 4, 6]. */
  async twice() {
    const { kernels, buffer } = await prepare(new Int32Array([1, 2, 3]));
    kernels.twice(3, buffer);
    return [...(await buffer.read())];
  },

  /** Starts a kernel that never ends, and leaves the outcomes of three calls that wait for it in `pending`. */
  async endless() {
    const { gpu, kernels, buffer } = await prepare(new Int32Array(2));
    await gpu.finish();
    kernels.endless(1, buffer);
    globalThis.pending = Promise.all([() => buffer.read(), () => gpu.finish(), () => buffer.read()].map(outcome));
  },

  /** Allocates 64 MiB, queues work on it and releases nothing. */
  async litter() {
    const gpu = await cl.open();
    const large = gpu.buffer(Int32Array, 2 ** 24);
    large.fill(42);
    const [value] = await large.read(new Int32Array(1));
    large.fill(0);
    return { value, lane: cl.lane.name };
  },
};
