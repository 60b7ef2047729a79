/**
 * The last stage of `eigh` and `svd`. The page iterates on two bands, which takes n² steps, and the device applies the
 * rotations to the vectors, which takes n³. The table has the diagonal and then the band beside it, each in n places.
 */
import { bytesOf, cType } from "../dtype.ts";
import { runEigen } from "../eigen/run.ts";
import { ceilDivide, define } from "../engine/device.ts";
import type { Job, Memory, Page } from "../engine/job.ts";
import { operation } from "../operation.ts";
import { notConverged, writeFloats } from "./in-page.ts";
import source from "./rotate.cl";

/** The rotations come in rounds, each with room for n² / 4. Most matrices need five, and the rest then cost little. */
const ROUNDS = 20;

const isDiagonal = (bands: Float64Array): boolean => bands.subarray(bands.length / 2).every((value) => value === 0);

/** The singular values from the greatest down, and for each its place on the diagonal and its sign there. */
function sorted(call: string, bands: Float64Array): { values: Float64Array; order: Int32Array } {
  if (!isDiagonal(bands)) throw new RangeError(notConverged(call));
  const entries = [...bands.subarray(0, bands.length / 2).entries()].sort(([, a], [, b]) => Math.abs(b) - Math.abs(a));
  return {
    values: Float64Array.from(entries, ([, value]) => Math.abs(value)),
    order: Int32Array.from(entries.flatMap(([place, value]) => [place, value < 0 ? -1 : 1])),
  };
}

/** A call's payload. The bands stay in the page, so that it can work on one round while the device applies the last. */
interface Iteration {
  bands: Float64Array;
  /** Whether the device has been told that no rotations are left. */
  isOver: boolean;
}

const iterationOf = (page: Page) => page.payload as Iteration;

function start(page: Page, bands: Float64Array): void {
  Object.assign(iterationOf(page), { bands, isOver: false });
}

/** The table's bands as doubles. The place after the shorter band is zero. */
async function readBands(page: Page, table: Memory): Promise<Float64Array> {
  return new Float64Array((await page.read(table)) as Float64Array);
}

/**
 * Diagonalises the bidiagonal matrix in the payload. The rows of `vectors` get its right singular vectors and then, if there
 * are two, its left ones. `finish` gets the singular values.
 */
function iterate(
  job: Job,
  call: string,
  n: number,
  vectors: Memory[],
  finish?: (page: Page, values: Float64Array) => void,
): void {
  const { dtype } = job.outputs[0] as Memory;
  const [R, isCpu] = [cType(dtype), job.device.style === "cpu"];
  const [lanes, width] = isCpu ? [16, 16] : [32, 1];
  const macros = { R, R2: `${R}2`, V: isCpu ? `${R}16` : R, LANES: lanes, WIDTH: width };
  const kernels = job.kernels<"identity" | "rotateColumns" | "arrange">(define(macros) + source);
  const paddedRows = ceilDivide(n, lanes) * lanes;
  const room = n + Math.floor((n * n) / 4);
  const sides = vectors.map((out) => ({
    out,
    tiles: job.scratch(paddedRows * n * bytesOf(dtype)),
    rotations: job.scratch(2 * room * bytesOf(dtype)),
  }));
  const pairs = job.scratch(8 * (n + 1));
  const lengths = [2 * n, 2 * (n + 1), ...sides.map(() => 2 * room)];

  async function sweep(page: Page): Promise<void> {
    const iteration = iterationOf(page);
    if (iteration.isOver) return;
    const input = iteration.bands;
    iteration.isOver = isDiagonal(input);
    if (iteration.isOver) return page.write(pairs, Int32Array.of(0, 0));
    const failure = () => new RangeError(notConverged(call));
    const [after, spans, ...rotations] = await runEigen(
      { routine: "sweep", sizes: [n, room], input, lengths },
      failure,
    );
    iteration.bands = after as Float64Array;
    page.write(pairs, new Int32Array(spans as Float64Array));
    for (const [index, side] of sides.entries())
      writeFloats(page, side.rotations, rotations[index] as Float64Array, dtype);
  }

  for (const { tiles } of sides) {
    job.fill(tiles, 0);
    job.launch(kernels.identity, n, job.device.group, tiles, n);
  }
  for (let round = 0; round < ROUNDS; round++) {
    job.inPage(sweep);
    for (const { tiles, rotations } of sides) {
      job.launch(kernels.rotateColumns, paddedRows / width, lanes / width, tiles, n, pairs, rotations);
    }
    job.inPage(() => job.device.flush());
  }
  job.inPage((page) => {
    const { values, order } = sorted(call, iterationOf(page).bands);
    page.write(pairs, order);
    finish?.(page, values);
  });
  for (const [index, { out, tiles }] of sides.entries()) {
    job.launch(kernels.arrange, n * n, job.device.group, out, tiles, n, pairs, index);
  }
}

/** The outputs are the eigenvalues from the least up and, if wanted, the eigenvectors as rows in the reverse order. */
export const diagonalizeSymmetric = operation("tridiagonal", (job, { n }: { n: number }) => {
  const [table] = job.tables as [Memory];
  const [values, ...vectors] = job.outputs as [Memory, ...Memory[]];
  job.inPage(async (page) => {
    const call = {
      routine: "tridiagonal" as const,
      sizes: [n],
      input: await readBands(page, table),
      lengths: [n, 2 * n],
    };
    const [found, factor] = await runEigen(call, () => new RangeError(notConverged("eigh")));
    writeFloats(page, values, found as Float64Array);
    start(page, factor as Float64Array);
  });
  if (vectors.length > 0) iterate(job, "eigh", n, vectors);
});

/** The outputs are the singular values and, if wanted, the right and the left vectors as rows. */
export const diagonalizeBidiagonal = operation("bidiagonal", (job, { n }: { n: number }) => {
  const [table] = job.tables as [Memory];
  const [values, ...vectors] = job.outputs as [Memory, ...Memory[]];
  job.inPage(async (page) => start(page, await readBands(page, table)));
  iterate(job, "svd", n, vectors, (page, found) => writeFloats(page, values, found));
});
