/** The engines that run in the page: `pagecl/array`, and jax-js on WebGPU. */
import * as jax from "@jax-js/jax";
import type { DeviceDescription } from "pagecl";
import { type Arrays, arrays, type NDArray } from "pagecl/array";
import { check, input } from "./check.ts";
import { isProduct, SAMPLING, type Samples, type Work } from "./work.ts";

interface Trial {
  /** Queues a batch, and waits for it. */
  run(): Promise<unknown>;
  /** A last wait, inside the clock. */
  finish?(): Promise<unknown>;
  result(): Promise<Float32Array | Float64Array>;
  close(): void;
}

let np: Arrays;

function operands({ kind, size }: Work): { shape: number[]; data: Float32Array<ArrayBuffer>[] } {
  const count = isProduct(kind) ? 2 : kind === "chain" ? 3 : kind === "uniform" || kind === "normal" ? 0 : 1;
  const data = Array.from({ length: count }, (_, which) => input(isProduct(kind) ? size * size : size, which));
  return { shape: isProduct(kind) ? [size, size] : [size], data };
}

function copyTrial({ size, batch }: Work): Trial {
  const [from, to] = [np.gpu.buffer(input(size, 0)), np.gpu.buffer(Float32Array, size)];
  return {
    run() {
      for (let i = 0; i < batch; i++) from.copyTo(to);
      return np.gpu.finish();
    },
    result() {
      from.copyTo(to);
      return to.read();
    },
    close() {
      from.dispose();
      to.dispose();
    },
  };
}

async function pageclTrial(work: Work): Promise<Trial> {
  if (work.kind === "copy") return copyTrial(work);
  const { shape, data } = operands(work);
  const inputs = data.map((values) =>
    np.array(values, shape, { dtype: work.kind === "product64" ? "float64" : "float32" }),
  );
  await np.evaluate(...inputs);
  const [a, b, c] = inputs as [NDArray, NDArray, NDArray];
  const operation: () => NDArray = {
    chain: () => a.mul(b).sub(c).mul(2).add(a).abs(),
    sum: () => a.sum(),
    scan: () => a.cumsum(),
    sort: () => np.sort(a),
    uniform: () => np.random.uniform(shape, { dtype: "float32" }),
    normal: () => np.random.normal(shape, { dtype: "float32" }),
    product32: () => a.matmul(b),
    product64: () => a.matmul(b),
  }[work.kind];
  return {
    async run() {
      const results = Array.from({ length: work.batch }, operation);
      await np.evaluate(...results);
      for (const result of results) result.dispose();
    },
    result: () => operation().read() as Promise<Float32Array | Float64Array>,
    close() {
      for (const array of inputs) array.dispose();
    },
  };
}

async function jaxTrial(work: Work): Promise<Trial> {
  const { numpy, random, jit } = jax;
  const { shape, data } = operands(work);
  const inputs = data.length > 0 ? data.map((values) => numpy.array(values, { shape })) : [random.key(1)];
  await jax.blockUntilReady(inputs);
  const multiply = (a: jax.Array, b: jax.Array): jax.Array => numpy.matmul(a, b);
  const compiled = jit<(...given: jax.Array[]) => jax.Array>(
    {
      copy: (a: jax.Array) => a,
      chain: (a: jax.Array, b: jax.Array, c: jax.Array) => numpy.abs(a.ref.mul(b).sub(c).mul(2).add(a)),
      sum: (a: jax.Array) => a.sum(),
      scan: (a: jax.Array) => numpy.cumsum(a),
      sort: (a: jax.Array) => numpy.sort(a),
      uniform: (key: jax.Array) => random.uniform(key, shape),
      normal: (key: jax.Array) => random.normal(key, shape),
      product32: multiply,
      product64: multiply,
    }[work.kind],
  );
  const operation = (): jax.Array => compiled(...inputs.map(({ ref }) => ref));
  return {
    async run() {
      for (const result of await jax.blockUntilReady(Array.from({ length: work.batch }, operation))) result.dispose();
    },
    finish: () => jax.getWebGPUDevice().queue.onSubmittedWorkDone(),
    result: () => operation().data() as Promise<Float32Array>,
    close() {
      for (const each of [compiled, ...inputs]) each.dispose();
    },
  };
}

async function sample(trial: Trial, { batch }: Work): Promise<Samples> {
  const time = async (repeats: number): Promise<number> => {
    const start = performance.now();
    for (let i = 0; i < repeats; i++) await trial.run();
    await trial.finish?.();
    return (performance.now() - start) / repeats;
  };
  await time(1);
  const repeats = Math.ceil(SAMPLING.sampleMs / Math.max(0.1, await time(1)));
  const samples: Samples = [];
  const deadline = performance.now() + SAMPLING.enoughMs;
  while (samples.length < (performance.now() < deadline ? SAMPLING.samples : 3)) {
    samples.push((await time(repeats)) / batch);
  }
  return samples;
}

const arraysBench = {
  /** Resolves to the device, and to WebGPU's adapter if jax-js is to run. */
  async open(name: string, softwareToo: boolean): Promise<{ device: DeviceDescription; webGpu: string }> {
    const device = (await cl.devices()).find((each) => name && each.name.includes(name));
    if (name && !device) throw new Error(`No device has "${name}" in its name.`);
    np = arrays(await cl.open({ device }));
    const wanted = np.gpu.device.type === "gpu" || softwareToo;
    const adapter = wanted && (await jax.init("webgpu")).includes("webgpu") && jax.getWebGPUDevice().adapterInfo;
    if (adapter) jax.defaultDevice("webgpu");
    return {
      device: np.gpu.device,
      webGpu: adapter && (softwareToo || !adapter.isFallbackAdapter) ? adapter.vendor : "",
    };
  },

  async measure(engine: "pagecl" | "jax", work: Work): Promise<Samples> {
    const trial = await (engine === "jax" ? jaxTrial(work) : pageclTrial(work));
    try {
      check(work, await trial.result());
      return await sample(trial, work);
    } finally {
      trial.close();
    }
  },
};

export type ArraysBench = typeof arraysBench;
Object.assign(globalThis, { arraysBench });
