/** Runs generated kernels through the everyday API, so it serves any driver, in a page or in Node.js. */
import type { Gpu } from "pagecl";
import { type GeneratedKernel, generateKernel } from "./generator.ts";

export const seedsFrom = (first: number, count: number) => Array.from({ length: count }, (_, at) => first + at);

async function isRight(gpu: Gpu, launch, { global, local, runs }: GeneratedKernel): Promise<boolean> {
  for (const { scalars, expected } of runs) {
    const out = gpu.buffer(new Uint32Array(expected.length));
    launch({ global, local }, out, ...scalars);
    const found = await out.read();
    out.dispose();
    if (expected.some((value, at) => value !== found[at])) return false;
  }
  return true;
}

/** Builds the kernels of `seeds` as one program, and returns the seeds of those that give a wrong result. */
export async function wrongSeeds(gpu: Gpu, seeds: number[]): Promise<number[]> {
  const generated = seeds.map(generateKernel);
  const program = await gpu.build(generated.map(({ source }) => source).join("\n"));
  const wrong = [];
  for (const [at, kernel] of generated.entries()) {
    if (!(await isRight(gpu, program.kernels[kernel.name], kernel))) wrong.push(seeds[at]);
  }
  program.dispose();
  return wrong;
}
