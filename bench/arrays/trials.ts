/** Runs a job with `pagecl/array`. A trial's result is checked outside the clock. */
import type { Arrays, NDArray } from "pagecl/array";
import { JOBS } from "./families/index.ts";
import { type Answer, type Input, type Job, LEAST_CALLS, type Name, SAMPLED_ELEMENTS, type Work } from "./job.ts";

export interface Trial {
  answer: Answer;
  /** Calls the job, and waits for the device. */
  run(): Promise<unknown>;
  close(): void;
}

export const jobOf = ({ job }: Work): Job => JOBS.find(({ name }) => name === job) as Job;
export const sizeOf = (shape: readonly number[]): number => shape.reduce((size, length) => size * length, 1);
export const sampledPlaces = (size: number): number[] =>
  Array.from({ length: SAMPLED_ELEMENTS }, (_, at) => Math.floor(((size - 1) * at) / (SAMPLED_ELEMENTS - 1)));

/** As `make` in peer.py. */
function make(np: Arrays, { shape, dtype, below }: Input, which: number): NDArray {
  const mixed = np
    .arange(sizeOf(shape), { dtype: "uint32" })
    .add(which * 0x10000001)
    .mul(0x9e3779b1);
  const stirred = np.bitwiseXor(mixed, np.rightShift(mixed, 15)).mul(0x85ebca6b);
  const bits = np.bitwiseXor(stirred, np.rightShift(stirred, 13)).mul(0xc2b2ae35);
  const values = below
    ? bits.mod(below)
    : np
        .rightShift(bits, 8)
        .astype("float32")
        .mul(2 ** -24);
  return values.astype(dtype).reshape(shape);
}

export async function pageclTrial(np: Arrays, work: Work): Promise<Trial> {
  const { js, compare } = jobOf(work);
  const named = Object.entries(work.inputs).map(([name, input], which) => [name, make(np, input, which)] as const);
  const inputs = named.map(([, array]) => array);
  await np.evaluate(...inputs);
  const given = { np, ...(Object.fromEntries(named) as Record<Name, NDArray>) };
  async function run(look?: (result: NDArray) => Promise<Answer>): Promise<Answer | undefined> {
    const result = await js(given);
    await np.evaluate(result);
    const answer = await look?.(compare?.js(np, result) ?? result);
    if (!inputs.includes(result)) result.dispose();
    return answer;
  }
  const answer = await run(async (result) => {
    const values = await result.take(sampledPlaces(result.size)).read();
    return { shape: result.shape, dtype: result.dtype, values: Array.from(values as Float64Array, Number) };
  });
  return {
    answer: answer as Answer,
    run: () => run(),
    close() {
      for (const array of inputs) array.dispose();
    },
  };
}

/** The least time of a call, in milliseconds. Other work on the machine can only add to a time. */
export async function leastTime({ run }: Trial, ms: number): Promise<number> {
  let least = Number.POSITIVE_INFINITY;
  const deadline = performance.now() + ms;
  for (let calls = 0; calls < LEAST_CALLS || performance.now() < deadline; calls++) {
    const start = performance.now();
    await run();
    least = Math.min(least, performance.now() - start);
  }
  return least;
}

const TOLERANCES: Record<string, number> = {
  float16: 1e-2,
  float32: 1e-4,
  complex64: 1e-4,
  float64: 1e-9,
  complex128: 1e-9,
};

export function requireAgreement({ tolerance }: Job, own: Answer, peer: Answer): void {
  if (`${own.shape}` !== `${peer.shape}`)
    throw new Error(`the shape is [${own.shape}], and the peer's [${peer.shape}]`);
  const allowed = (tolerance ?? TOLERANCES[own.dtype] ?? 0) * Math.max(...peer.values.map(Math.abs));
  for (const [at, value] of peer.values.entries()) {
    if (!(Math.abs((own.values[at] as number) - value) <= allowed))
      throw new Error(`a value is ${own.values[at]}, and the peer's ${value}`);
  }
}
