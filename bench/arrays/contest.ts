/** Draws each job's shapes, and has the engines take turns at it. */
import { join } from "node:path";
import { LinePeer } from "../line-peer.ts";
import {
  type Answer,
  Draw,
  type Input,
  type Job,
  LEAST_CALLS,
  SAMPLED_ELEMENTS,
  type Scale,
  type Work,
} from "./job.ts";
import { jobOf, requireAgreement } from "./trials.ts";

export interface Contestant {
  name: string;
  /** Makes the inputs, and runs the job once. */
  prepare(work: Work): Promise<Answer>;
  /** The least time of the calls that it makes in about `ms`. */
  time(ms: number): Promise<number>;
}

export interface Row extends Work {
  size: "small" | "large" | NonNullable<Job["fixed"]>;
  /** Milliseconds by contestant, or why there are none. */
  times: Record<string, number | string>;
}

export const OWN = "pagecl/array";
export const JAX = "jax-js";

/** A loop spends its time in JavaScript, which takes a while to be optimised. */
const TIMING_MS = { usual: 60, loop: 500 };

export const SCALES = {
  small: { count: 1e4, side: 64 },
  builtIn: { count: 2e6, side: 512 },
  cpu: { count: 8e6, side: 1024 },
  gpu: { count: 1e8, side: 4096 },
} satisfies Record<string, Scale>;

export async function pythonPeer(program: string, module: "numpy" | "cupy"): Promise<Contestant & AsyncDisposable> {
  const peer = new LinePeer(
    "Python",
    program,
    ["-W", "ignore", join(import.meta.dirname, "peer.py"), module],
    "inherit",
  );
  const { version } = await peer.ask<{ version: string }>({});
  return {
    name: `${module === "cupy" ? "CuPy" : "NumPy"} ${version}`,
    prepare(work) {
      const { python, compare } = jobOf(work);
      return peer.ask({
        code: python,
        inputs: work.inputs,
        compare: compare?.python ?? "result",
        sampled: SAMPLED_ELEMENTS,
      });
    },
    time: async (ms) => (await peer.ask<{ ms: number }>({ ms, calls: LEAST_CALLS })).ms,
    [Symbol.asyncDispose]: () => peer.close(),
  };
}

/** The shapes depend on the seed and the job alone, so a run of one job repeats those of a whole run. */
export function drawWork(job: Job, seed: number, scale: Scale, inFloats: boolean): Work {
  const start = [...job.name].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), seed);
  const narrow = (input: Input): Input => ({ ...input, dtype: input.below ? "int32" : "float32" });
  const inputs = Object.entries(job.inputs(new Draw(start, scale)));
  return {
    job: job.name,
    inputs: Object.fromEntries(inputs.map(([name, input]) => [name, inFloats ? narrow(input) : input])),
  };
}

/** The first contestant's answer must agree with the others'. */
export async function contest(work: Work, contestants: Contestant[]): Promise<Row["times"]> {
  const times: Row["times"] = {};
  const answers: Answer[] = [];
  for (const { name, prepare, time } of contestants) {
    try {
      answers.push(await prepare(work));
      times[name] = await time(jobOf(work).fixed ? TIMING_MS.loop : TIMING_MS.usual);
    } catch (error) {
      times[name] = `failed: ${(error as Error).message}`;
    }
  }
  if (typeof times[OWN] === "string") return times;
  try {
    for (const answer of answers.slice(1)) requireAgreement(jobOf(work), answers[0] as Answer, answer);
  } catch (error) {
    times[OWN] = `wrong: ${(error as Error).message}`;
  }
  return times;
}
