/** The WebGPU peer. Pipelines, bind groups and staging buffers are made once, and a job is one submission. */
import type { Trial, Work, WorkOf } from "../work.ts";
import * as data from "./data.ts";
import { timeEach } from "./timing.ts";

/** Tile rows, tile columns, depth, and the rows and columns of an invocation. The fastest is found by trial. */
const SHAPES = [
  [32, 32, 16, 4, 4],
  [64, 32, 32, 4, 4],
  [32, 64, 16, 4, 4],
  [64, 64, 16, 4, 4],
  [64, 64, 16, 8, 4],
  [128, 64, 16, 8, 4],
  [128, 64, 16, 8, 8],
  [128, 128, 8, 8, 8],
  [128, 128, 16, 8, 8],
  [128, 128, 8, 16, 8],
] as const;

export async function openWebGpu(): Promise<GPUDevice> {
  const request = () => navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  let adapter = await request();
  // There may be none while Chromium's GPU process starts.
  for (let tries = 0; !adapter && tries < 20; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 250));
    adapter = await request();
  }
  if (!adapter) throw new Error("This browser has no WebGPU adapter.");
  const { maxComputeWorkgroupStorageSize } = adapter.limits;
  return adapter.requestDevice({ requiredLimits: { maxComputeWorkgroupStorageSize } });
}

type Dispatch = (pass: GPUComputePassEncoder) => void;
type Shader = (...buffers: GPUBuffer[]) => Dispatch;

/** One trial's buffers, and the steps that every job is made of. */
class Bench {
  readonly #buffers: GPUBuffer[] = [];

  constructor(readonly device: GPUDevice) {}

  buffer(size: number, usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC): GPUBuffer {
    const buffer = this.device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST });
    this.#buffers.push(buffer);
    return buffer;
  }

  async shader(file: string, constants: Record<string, number>, groups: [number, number]): Promise<Shader> {
    const declarations = Object.entries(constants).map(([name, value]) => `const ${name} = ${value}u;\n`);
    const module = this.device.createShaderModule({ code: declarations.join("") + (await (await fetch(file)).text()) });
    const pipeline = await this.device.createComputePipelineAsync({ layout: "auto", compute: { module } });
    return (...buffers) => {
      const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
      const group = this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
      return (pass) => {
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, group);
        pass.dispatchWorkgroups(...groups);
      };
    };
  }

  #encode(dispatches: Dispatch[]): GPUCommandEncoder {
    const encoder = this.device.createCommandEncoder();
    if (dispatches.length === 0) return encoder;
    const pass = encoder.beginComputePass();
    for (const dispatch of dispatches) dispatch(pass);
    pass.end();
    return encoder;
  }

  /** Milliseconds for each of `repeats` dispatches in one pass. */
  async timeDispatch(dispatch: Dispatch, repeats: number): Promise<number> {
    const all = await timeEach(1, () => {
      this.device.queue.submit([this.#encode(Array(repeats).fill(dispatch)).finish()]);
      return this.device.queue.onSubmittedWorkDone();
    });
    return all / repeats;
  }

  /** A function that runs `dispatches` and then copies `source` into `target`. */
  reader(source: GPUBuffer, target: ArrayBufferView, dispatches: Dispatch[] = []): () => Promise<void> {
    const staging = this.buffer(source.size, GPUBufferUsage.MAP_READ);
    const bytes = new Uint8Array(target.buffer);
    return async () => {
      const encoder = this.#encode(dispatches);
      encoder.copyBufferToBuffer(source, 0, staging, 0, source.size);
      this.device.queue.submit([encoder.finish()]);
      await staging.mapAsync(GPUMapMode.READ);
      bytes.set(new Uint8Array(staging.getMappedRange()));
      staging.unmap();
    };
  }

  destroy(): void {
    for (const buffer of this.#buffers) buffer.destroy();
  }
}

async function fastestTiles(bench: Bench, n: number, buffers: GPUBuffer[]): Promise<Shader> {
  const { limits, adapterInfo } = bench.device;
  const fitting = SHAPES.filter(([rows, columns, depth]) => {
    return (rows + columns) * depth * 8 <= limits.maxComputeWorkgroupStorageSize;
  });
  // A software adapter is there only to check the shader's results.
  const [shapes, repeats] = adapterInfo.isFallbackAdapter ? [fitting.slice(0, 1), 1] : [fitting, n < 1000 ? 200 : 4];
  const shaders = shapes.map(([TILE_ROWS, TILE_COLUMNS, DEPTH, ITEM_ROWS, ITEM_COLUMNS]) => {
    const constants = { N: n, TILE_ROWS, TILE_COLUMNS, DEPTH, ITEM_ROWS, ITEM_COLUMNS };
    return bench.shader("/tiles.wgsl", constants, [Math.ceil(n / TILE_COLUMNS), Math.ceil(n / TILE_ROWS)]);
  });
  const timed: { shader: Shader; time: number }[] = [];
  for (const shader of await Promise.all(shaders)) {
    for (let round = 0; round < 3; round++) {
      timed.push({ shader, time: await bench.timeDispatch(shader(...buffers), repeats) });
    }
  }
  return timed.reduce((best, next) => (next.time < best.time ? next : best)).shader;
}

function copy(bench: Bench, { bytes }: WorkOf<"copy">): Trial["sample"] {
  const { queue } = bench.device;
  const sent = data.randomWords(bytes / 4);
  const received = new Uint32Array(sent.length);
  const buffer = bench.buffer(bytes);
  const readBack = bench.reader(buffer, received);
  return async (repeats) => {
    data.disturb(sent);
    received.fill(1);
    const write = await timeEach(repeats, () => {
      queue.writeBuffer(buffer, 0, sent);
      return queue.onSubmittedWorkDone();
    });
    const read = await timeEach(repeats, readBack);
    data.checkCopy(sent, received);
    return { write, read };
  };
}

async function roundTrip(bench: Bench): Promise<Trial["sample"]> {
  const add = await bench.shader("/add.wgsl", {}, [1, 1]);
  const total = bench.buffer(4);
  const seen = new Uint32Array(1);
  const addAndRead = bench.reader(total, seen, [add(total)]);
  let expected = 0;
  return async (repeats) => ({
    time: await timeEach(repeats, async () => {
      await addAndRead();
      data.checkTotal(seen[0], ++expected);
    }),
  });
}

async function power(bench: Bench, { n, tuned }: WorkOf<"power">): Promise<Trial["sample"]> {
  const { queue } = bench.device;
  const [a, even, odd] = [bench.buffer(n * n * 4), bench.buffer(n * n * 4), bench.buffer(n * n * 4)];
  queue.writeBuffer(a, 0, data.randomMatrix(n));
  const multiply = tuned
    ? await fastestTiles(bench, n, [a, a, even])
    : await bench.shader("/elements.wgsl", { N: n }, [Math.ceil(n / 16), Math.ceil(n / 16)]);
  const twice = [multiply(even, a, odd), multiply(odd, a, even)];
  const result = new Float32Array(n * n);
  const raiseAndRead = bench.reader(even, result, [multiply(a, a, even), ...twice, ...twice, ...twice, ...twice]);
  return async (repeats) => {
    const matrix = data.randomMatrix(n);
    const time = await timeEach(repeats, () => {
      queue.writeBuffer(a, 0, matrix);
      return raiseAndRead();
    });
    data.checkTenthPower(matrix, result);
    return { time };
  };
}

async function product(bench: Bench, { n }: WorkOf<"product">): Promise<Trial["sample"]> {
  const { queue } = bench.device;
  const [left, right] = [data.randomMatrix(n), data.randomMatrix(n)];
  const [a, b, c] = [bench.buffer(n * n * 4), bench.buffer(n * n * 4), bench.buffer(n * n * 4)];
  queue.writeBuffer(a, 0, left);
  queue.writeBuffer(b, 0, right);
  const multiply = (await fastestTiles(bench, n, [a, b, c]))(a, b, c);
  const result = new Float32Array(n * n);
  const readBack = bench.reader(c, result);
  return async (repeats) => {
    queue.writeBuffer(c, 0, result.fill(Number.NaN));
    await queue.onSubmittedWorkDone();
    const time = await bench.timeDispatch(multiply, repeats);
    await readBack();
    data.checkProduct([left, right], result);
    return { time };
  };
}

function sampler(bench: Bench, work: Work): Trial["sample"] | Promise<Trial["sample"]> {
  if (work.kind === "copy") return copy(bench, work);
  if (work.kind === "roundTrip") return roundTrip(bench);
  if (work.kind === "power") return power(bench, work);
  if (work.kind === "product") return product(bench, work);
  throw new Error(`There is no WebGPU version of ${work.kind}.`);
}

export async function webGpuTrial(device: GPUDevice, work: Work): Promise<Trial> {
  const bench = new Bench(device);
  return { sample: await sampler(bench, work), close: () => bench.destroy() };
}
