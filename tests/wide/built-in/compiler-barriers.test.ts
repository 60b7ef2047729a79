/** Generated kernels with barriers against their model. `BARRIER_KERNELS=2000` runs more of them. */
import { expect, test } from "vitest";
import { generateKernel } from "../../barriers/generator.ts";
import { build, load } from "./compiler-rig.ts";

const KERNELS = Number(process.env.BARRIER_KERNELS ?? 20);
const IN_PROGRAM = 20;

async function wrongKernels(first: number, plainBarriers: boolean): Promise<string[]> {
  const kernels = Array.from({ length: IN_PROGRAM }, (_, at) => generateKernel(first + at));
  const source = kernels.map((kernel) => kernel.source).join("\n");
  const device = await load(await build(source, "", { plainBarriers }));
  const isWrong = ({ name, global, local, runs }) =>
    runs.some(({ scalars, expected }) => {
      const out = new Uint32Array(expected.length);
      device.run(name, { global, local }, out, ...scalars);
      return expected.some((value, at) => value !== out[at]);
    });
  return kernels.filter(isWrong).map((kernel) => kernel.name);
}

const firstSeeds = Array.from({ length: KERNELS / IN_PROGRAM }, (_, program) => 1 + program * IN_PROGRAM);

test.each(firstSeeds)("the kernels from seed %i on are right", async (first) => {
  expect(await wrongKernels(first, false)).toEqual([]);
});

test("the plain form, with everything in the work-items' frames, gives the same results", async () => {
  expect(await wrongKernels(1, true)).toEqual([]);
});
