/** Takes the samples of one job. Its engines take turns, so that a drift in the machine's speed hits them alike. */
import type { Engine, Job } from "./jobs.ts";
import { type Measurement, summarize } from "./results.ts";
import type { Rig } from "./rig.ts";
import type { Figure, Figures, Trial } from "./work.ts";

const SAMPLES = 7;
const FEWEST_SAMPLES = 3;
/** An engine that has its fewest samples stops once they have taken this long. */
const BUDGET_MS = 2000;
const SHORTEST_SAMPLE_MS = 30;
/** Warming up makes no difference to work that takes this long, so its first run counts. */
const LONG_WORK_MS = 500;
const STEP_LIMIT_MS = 60_000;

interface Entrant {
  engine: Engine;
  trial: Trial;
  repeats: number;
  spentMs: number;
  samples: Figures[];
}

function limited<Value>(step: Promise<Value>, engine: Engine): Promise<Value> {
  return new Promise((resolve, reject) => {
    const fail = (reason: string) => reject(new Error(`${engine}: ${reason}`));
    const timer = setTimeout(fail, STEP_LIMIT_MS, `no answer in ${STEP_LIMIT_MS / 1000} s`);
    step.then(resolve, (error: Error) => fail(error.message)).finally(() => clearTimeout(timer));
  });
}

function duration({ time = 0, write = 0, read = 0 }: Figures): number {
  return time + write + read;
}

async function take(entrant: Entrant): Promise<Figures> {
  const figures = await limited(entrant.trial.sample(entrant.repeats), entrant.engine);
  entrant.spentMs += duration(figures) * entrant.repeats;
  return figures;
}

/** Runs the work until it is compiled and warm, and finds how often to repeat it within a sample. */
async function warmUp(entrant: Entrant, job: Job): Promise<void> {
  if (job.compiles && entrant.engine !== "javascript") await take(entrant);
  entrant.spentMs = 0;
  let figures = await take(entrant);
  if (!job.short || duration(figures) > LONG_WORK_MS) {
    if (job.compiles || duration(figures) > LONG_WORK_MS || job.samples === 1) entrant.samples.push(figures);
    return;
  }
  while (duration(figures) * entrant.repeats < SHORTEST_SAMPLE_MS) {
    entrant.repeats = Math.min(entrant.repeats * 10, Math.ceil((2 * SHORTEST_SAMPLE_MS) / duration(figures)));
    figures = await take(entrant);
  }
}

async function sampleInTurn(entrants: Entrant[], job: Job): Promise<void> {
  const wantsMore = ({ samples, spentMs }: Entrant) =>
    samples.length < (job.samples ?? SAMPLES) && (samples.length < FEWEST_SAMPLES || spentMs < BUDGET_MS);
  while (entrants.some(wantsMore)) {
    for (const entrant of entrants.filter(wantsMore)) entrant.samples.push(await take(entrant));
  }
}

function measurements(rig: Rig, job: Job, engine: Engine, samples: Figures[]): Measurement[] {
  return (Object.keys(samples[0] ?? {}) as Figure[]).map((figure) => ({
    job: job.id,
    title: job.title,
    ...rig.setup,
    engine,
    figure,
    ...summarize(samples.map((sample) => sample[figure] ?? Number.NaN)),
  }));
}

/** With `quick`, each engine runs once, cold: enough to check its result. */
export async function measure(rig: Rig, job: Job, engines: Engine[], quick: boolean): Promise<Measurement[]> {
  const entrants: Entrant[] = [];
  const memory: Measurement[] = [];
  await limited(rig.enter(job), "pagecl");
  try {
    for (const engine of engines) {
      // Memory is watched while PageCL warms up, alone, so that the watching slows no later sample.
      const peak = job.memory && engine === "pagecl" ? rig.watchMemory(job.memory) : undefined;
      const trial = await limited(rig.start(job, engine), engine);
      const entrant: Entrant = { engine, trial, repeats: 1, spentMs: 0, samples: [] };
      entrants.push(entrant);
      if (quick) entrant.samples.push(await take(entrant));
      else await warmUp(entrant, job);
      if (peak) memory.push(...measurements(rig, job, engine, [peak()]));
    }
    if (!quick) await sampleInTurn(entrants, job);
  } finally {
    await Promise.allSettled(entrants.map(({ engine, trial }) => limited(Promise.resolve(trial.close()), engine)));
  }
  return [...entrants.flatMap(({ engine, samples }) => measurements(rig, job, engine, samples)), ...memory];
}
