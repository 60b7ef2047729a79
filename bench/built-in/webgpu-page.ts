/** The page of `./run bench --webgpu`. Its peer is a device of WebGPU that it uses directly. */
import { type Gpu, load } from "pagecl";
import { compare, type Pair, requireAgreement } from "./compare.ts";
import SOURCE from "./kernels.cl";
import BY_HAND from "./kernels.wgsl";

/** For each kernel: its argument `n`, its global size, and the local size that `kernels.wgsl` has too. */
function rangesOf(side: number): Record<string, [number, number[], number[]]> {
  const [square, half] = [side * side, side / 2];
  return {
    saxpy: [square / 2, [square / 2], [256]],
    product: [half, [half, half], [16, 16]],
    tiledProduct: [half, [half, half], [16, 16]],
    nBody: [16 * side, [16 * side], [256]],
    treeSum: [0, [square / 2], [256]],
    scan: [0, [square / 2], [256]],
    bitonicSort: [0, [square / 2], [256]],
    transpose: [side, [side, side], [16, 16]],
    blur: [side, [side, side], [16, 16]],
    histogram: [0, [square / 64], [256]],
    gather: [square / 2, [square / 2], [256]],
  };
}

const DOUBLES = `kernel void nBody(global const double* in, global double* out, int n) {
  double4 own = vload4(get_global_id(0), in);
  double3 pull = 0;
  for (int other = 0; other < n; other++) {
    double4 body = vload4(other, in);
    double3 apart = body.xyz - own.xyz;
    double inverse = rsqrt(dot(apart, apart) + 0.01);
    pull += body.w * inverse * inverse * inverse * apart;
  }
  out[get_global_id(0)] = pull.x + pull.y + pull.z;
}`;
/** A sample of a kernel's time is at least this many milliseconds of launches, with one wait. */
const BATCH_MS = 30;

let side: number;
let rounds: number;
let gpu: Gpu;
let device: GPUDevice;
let data: Float32Array<ArrayBuffer>;
let own: Awaited<ReturnType<typeof prepareOwn>>;
let peer: Record<"input" | "output" | "size" | "landing", GPUBuffer>;

async function prepareOwn() {
  const { kernels } = await gpu.build(SOURCE);
  return { kernels, input: gpu.buffer(data), output: gpu.buffer(Float32Array, data.length) };
}

async function start(quick: boolean): Promise<string> {
  [side, rounds] = quick ? [128, 1] : [4096, 5];
  data = Float32Array.from({ length: side * side }, Math.random);
  gpu = await (await load({ builtIn: true })).open({ type: "gpu" });
  if (gpu.device.software && !quick) throw new Error("This browser has only a software adapter, so pass --quick.");
  own = await prepareOwn();
  device = await (
    (await navigator.gpu.requestAdapter({ powerPreference: "high-performance" })) as GPUAdapter
  ).requestDevice();
  const { STORAGE, UNIFORM, MAP_READ, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const create = (usage: number, size = data.byteLength) => device.createBuffer({ size, usage: usage | COPY_DST });
  peer = {
    input: create(STORAGE),
    output: create(STORAGE | COPY_SRC),
    size: create(UNIFORM, 16),
    landing: create(MAP_READ),
  };
  device.queue.writeBuffer(peer.input, 0, data);
  return gpu.device.name;
}

/** Gives what records so many launches of a kernel of `kernels.wgsl`. */
async function byHand(entryPoint: string, n: number, groups: number[]): Promise<(count: number) => GPUCommandEncoder> {
  const module = device.createShaderModule({ code: BY_HAND });
  const pipeline = await device.createComputePipelineAsync({ layout: "auto", compute: { module, entryPoint } });
  const entries = [peer.input, peer.output, peer.size]
    .slice(0, n ? 3 : 2)
    .map((buffer, binding) => ({ binding, resource: { buffer } }));
  const bound = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  device.queue.writeBuffer(peer.size, 0, Int32Array.of(n));
  return (count) => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bound);
    for (let done = 0; done < count; done++) pass.dispatchWorkgroups(groups[0] as number, groups[1]);
    pass.end();
    return encoder;
  };
}

async function readByHand(into: Float32Array, encoder = device.createCommandEncoder()): Promise<Float32Array> {
  encoder.copyBufferToBuffer(peer.output, 0, peer.landing, 0, into.byteLength);
  device.queue.submit([encoder.finish()]);
  await peer.landing.mapAsync(GPUMapMode.READ, 0, into.byteLength);
  into.set(new Float32Array(peer.landing.getMappedRange(0, into.byteLength)));
  peer.landing.unmap();
  return into;
}

const repeated = (count: number, work: () => Promise<unknown>) => async () => {
  for (let done = 0; done < count; done++) await work();
};
const divided = ({ builtIn, peer }: Pair, count: number): Pair => ({ builtIn: builtIn / count, peer: peer / count });

async function kernels(): Promise<Record<string, Pair>> {
  const times: Record<string, Pair> = {};
  for (const [name, [n, global, local]] of Object.entries(rangesOf(side))) {
    const record = await byHand(
      name,
      n,
      global.map((size, axis) => size / (local[axis] as number)),
    );
    const batches = (rounds: number, count: number): Promise<Pair> =>
      compare(
        rounds,
        () => {
          for (let done = 0; done < count; done++) own.kernels[name]?.({ global, local }, own.input, own.output, n);
          return gpu.finish();
        },
        () => {
          device.queue.submit([record(count).finish()]);
          return device.queue.onSubmittedWorkDone();
        },
      );
    const count = rounds === 1 ? 1 : Math.ceil(BATCH_MS / divided(await batches(1, 8), 8).peer);
    times[name] = divided(await batches(rounds, count), count);
    requireAgreement(name, await own.output.read(), await readByHand(new Float32Array(data.length)));
  }
  return times;
}

async function calls(): Promise<Record<string, Pair>> {
  const record = await byHand("saxpy", 256, [1]);
  const [small, large] = [256, data.length].map(
    (length) => [new Float32Array(length), new Float32Array(length)] as const,
  ) as [[Float32Array, Float32Array], [Float32Array, Float32Array]];
  const count = 20 * rounds;
  const launchAndRead = (): Promise<unknown> => {
    own.kernels.saxpy?.(256, own.input, own.output, 256);
    return own.output.read(small[0]);
  };
  const trip = await compare(
    rounds,
    repeated(count, launchAndRead),
    repeated(count, () => readByHand(small[1], record(1))),
  );
  requireAgreement("a launch and a read", ...small);
  const write = await compare(
    rounds,
    () => Promise.all([own.output.write(data), gpu.finish()]),
    () => {
      device.queue.writeBuffer(peer.output, 0, data);
      return device.queue.onSubmittedWorkDone();
    },
  );
  const read = await compare(
    rounds,
    () => own.output.read(large[0]),
    () => readByHand(large[1]),
  );
  for (const copy of large) requireAgreement("a copy", copy, data);
  const size = `${data.byteLength / 2 ** 20} MiB`;
  return { "a launch and a read": divided(trip, count), [`writing ${size}`]: write, [`reading ${size}`]: read };
}

/** The peer is the built-in CPU. Both compute IEEE's exact results, in the same order. */
async function doubles(): Promise<Pair> {
  const bodies = rounds === 1 ? 64 : 65536;
  const prepare = async (on: Gpu) => {
    const { nBody } = (await on.build<"nBody">(DOUBLES)).kernels;
    const [input, output] = [
      on.buffer(Float64Array.from(data.subarray(0, 4 * bodies))),
      on.buffer(Float64Array, bodies),
    ];
    const result = new Float64Array(bodies);
    const run = (): Promise<unknown> => {
      nBody({ global: bodies, local: 64 }, input, output, bodies);
      return output.read(result);
    };
    return { run, result };
  };
  const [onGpu, onCpu] = [await prepare(gpu), await prepare(await gpu.cl.open({ type: "cpu" }))];
  const times = await compare(1, onGpu.run, onCpu.run);
  if (onGpu.result.some((value, at) => value !== onCpu.result[at])) throw new Error("the two devices' doubles differ");
  return times;
}

const webGpuBench = { start, kernels, calls, doubles };
export type WebGpuBench = typeof webGpuBench;
Object.assign(globalThis, { webGpuBench });
