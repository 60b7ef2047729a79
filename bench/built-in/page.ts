/** The page of `./run bench --built-in`. It has the extension, whose CPU device is the peer. */
import { type CL, type Gpu, load, saveKernels } from "pagecl";
import { matmulKernel } from "pagecl/array";
import { checkTenthPower, randomMatrix } from "../page/data.ts";
import { tenthPower } from "../page/javascript.ts";
import { compare, type Pair, requireAgreement } from "./compare.ts";
import SOURCE from "./kernels.cl";

/** For each kernel: its argument `n`, and its global and local sizes. */
const RANGES: Record<string, [number, number[], number[]?]> = {
  saxpy: [2 ** 23, [2 ** 23]],
  product: [512, [512, 512]],
  tiledProduct: [512, [512, 512], [16, 16]],
  nBody: [4096, [4096]],
  mandelbrot: [1024, [1024, 1024]],
  treeSum: [0, [2 ** 23], [256]],
  scan: [0, [2 ** 22], [256]],
  bitonicSort: [0, [2 ** 20], [256]],
  transpose: [2048, [2048, 2048], [16, 16]],
  blur: [2048, [2048, 2048]],
  histogram: [0, [2 ** 18], [256]],
  functions: [0, [2 ** 21]],
  hash: [0, [2 ** 21]],
  gather: [2 ** 22, [2 ** 22]],
};
const [INPUTS, OUTPUTS] = [2 ** 24, 2 ** 23];

async function openBoth(): Promise<[Gpu, Gpu]> {
  return [await (await load({ builtIn: true })).open(), await (pagecl as CL).open({ type: "cpu" })];
}

async function kernels(rounds: number): Promise<{ peer: string; times: Record<string, Pair> }> {
  const data = Float32Array.from({ length: INPUTS }, Math.random);
  const prepare = async (gpu: Gpu) => ({
    gpu,
    input: gpu.buffer(data),
    output: gpu.buffer(Float32Array, OUTPUTS),
    kernels: (await gpu.build(SOURCE)).kernels,
  });
  const gpus = await openBoth();
  const [own, other] = [await prepare(gpus[0]), await prepare(gpus[1])];
  const times: Record<string, Pair> = {};
  for (const [name, [n, global, local]] of Object.entries(RANGES)) {
    const run = ({ gpu, kernels, input, output }: typeof own): Promise<void> => {
      kernels[name]?.({ global, local }, input, output, n);
      return gpu.finish();
    };
    times[name] = await compare(
      rounds,
      () => run(own),
      () => run(other),
    );
    requireAgreement(name, await own.output.read(), await other.output.read());
  }
  for (const gpu of gpus) gpu.dispose();
  return { peer: `${other.gpu.device.platform} ${other.gpu.device.driver}`, times };
}

/** The paper's A^10, with its copies. The peer is JavaScript. */
async function power(rounds: number, n: number): Promise<Pair> {
  const cl = await load({ builtIn: true });
  const gpu = await cl.open();
  const floatLanes = (await cl.async.clGetDeviceInfo(
    gpu.device.handle,
    cl.CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
  )) as number;
  const { source, defines, global, local } = matmulKernel({ ...gpu.device, floatLanes }, n);
  const { multiply } = (await gpu.build<"multiply">(source, { defines })).kernels;
  const matrix = randomMatrix(n);
  const [a, first, second] = [gpu.buffer(matrix), gpu.buffer(matrix), gpu.buffer(matrix)];
  const result = new Float32Array(n * n);
  const run = async (): Promise<void> => {
    void a.write(matrix);
    for (let step = 0; step < 9; step++) {
      const [from, to] = step % 2 === 0 ? [second, first] : [first, second];
      multiply({ global, local }, step === 0 ? a : from, a, to, n);
    }
    await first.read(result);
  };
  const times = await compare(rounds, run, async () => tenthPower(matrix, n));
  checkTenthPower(matrix, result);
  return times;
}

/** Builds a small kernel and reads its result. PoCL leaves half of its compiling to the first launch. */
async function buildAndRun(gpu: Gpu, step: number): Promise<void> {
  const program = await gpu.build<"k">(
    `kernel void k(global int* x) { x[get_global_id(0)] = get_global_id(0) + ${step}; }`,
  );
  const x = gpu.buffer(Int32Array, 64);
  program.kernels.k(64, x);
  if ((await x.read())[63] !== 63 + step) throw new Error("the small kernel gave a wrong result");
}

async function builds(rounds: number): Promise<Pair> {
  const [own, other] = await openBoth();
  const fresh = (): number => Math.floor(Math.random() * 2 ** 30);
  return compare(
    rounds,
    () => buildAndRun(own, fresh()),
    () => buildAndRun(other, fresh()),
  );
}

async function record(): Promise<number[]> {
  await buildAndRun(await (await load({ builtIn: true, record: true })).open(), 1);
  return [...(await saveKernels())];
}

/** In a page that has just loaded: the milliseconds to the result of a kernel that is shipped, or in the peer's cache. */
async function firstResult(builtIn: boolean): Promise<number> {
  const start = performance.now();
  await buildAndRun(await (await load({ builtIn, kernels: "kernels.bin" })).open({ type: "cpu" }), 1);
  return performance.now() - start;
}

const builtInBench = { kernels, power, builds, record, firstResult };
export type BuiltInBench = typeof builtInBench;
Object.assign(globalThis, { builtInBench });
