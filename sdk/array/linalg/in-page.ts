/** Decompositions that Eigen makes in the page, always in doubles. */
import { type DType, kindOf, realOf } from "../dtype.ts";
import { type Routine, runEigen } from "../eigen/run.ts";
import type { Memory, Page } from "../engine/job.ts";
import { dense } from "../graph.ts";
import { type Shape, sizeOf } from "../layout.ts";
import type { NDArray } from "../ndarray.ts";
import { operation } from "../operation.ts";
import { full } from "../ops/create.ts";

export const notFinite = (call: string): string => `${call}: the matrix holds NaN or an infinity`;
export const notDefinite = (which = "the matrix"): string => `cholesky: ${which} is not positive definite`;
export const notConverged = (call: string, which = "the matrix"): string =>
  `${call}: the iteration does not converge for ${which}`;

const partsOf = (dtype: DType): number => (kindOf(dtype) === "c" ? 2 : 1);

/** Writes doubles in the memory's own precision. */
export function writeFloats(page: Page, memory: Memory, values: Float64Array, dtype = memory.dtype): void {
  page.write(memory, realOf(dtype) === "float32" ? new Float32Array(values) : values);
}

interface Params {
  routine: Routine;
  sizes: number[];
  batches: number;
}

const decompose = operation("eigen", (job, { routine, sizes, batches }: Params) => {
  const [matrices] = job.tables as [Memory];
  const { outputs } = job;
  const isComplex = kindOf(matrices.dtype) === "c";
  const lengths = outputs.map(({ size, dtype }) => (size / batches) * partsOf(dtype));
  function failure(batch: number): Error {
    const which = batches > 1 ? `matrix ${batch} of the stack` : undefined;
    return new RangeError(routine === "cholesky" ? notDefinite(which) : notConverged(routine, which));
  }
  job.inPage(async (page) => {
    const input = (await page.read(matrices)) as Float64Array;
    if (routine !== "qr" && !input.every(Number.isFinite)) throw new RangeError(notFinite(routine));
    const results = await runEigen({ routine, isComplex, sizes, batches, input, lengths }, failure);
    for (const [index, values] of results.entries()) writeFloats(page, outputs[index] as Memory, values);
  });
});

/** Runs a routine on each matrix of a stack. `outputs` has the type and shape of what one matrix gives. */
export function inPage(routine: Routine, a: NDArray, sizes: number[], outputs: [DType, Shape][]): NDArray[] {
  const stack = a.shape.slice(0, -2);
  if (a.size === 0) return outputs.map(([dtype, shape]) => a.bridge.wrap(full([...stack, ...shape], 0, dtype)));
  const results = decompose(
    { routine, sizes, batches: sizeOf(stack) },
    { tables: [dense(a.view)], outputs: outputs.map(([dtype, shape]) => ({ dtype, shape: [...stack, ...shape] })) },
  );
  return results.map((view) => a.bridge.wrap(view));
}
