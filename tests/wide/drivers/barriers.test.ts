/** Generated kernels with barriers on each driver. BARRIER_KERNELS sets how many, and BARRIER_SEED the first. */
import { expect, onTestFinished, test } from "vitest";
import { seedsFrom, wrongSeeds } from "../../barriers/check.ts";
import { generateKernel } from "../../barriers/generator.ts";
import { openDevice } from "../../barriers/on-driver.ts";
import { nodeClient } from "../../model/node-client.ts";
import { DRIVERS } from "./installed.ts";

const count = Number(process.env.BARRIER_KERNELS ?? 40);
const first = Number(process.env.BARRIER_SEED ?? 1);
const KERNELS_IN_PROGRAM = 20;
/** One session for all would outgrow the limit on its kernel cache. */
const KERNELS_IN_SESSION = 200;

/** A crash costs the session, so the kernels of its program are then tried one by one. A hang counts as a crash. */
async function outcomeOf(env, seeds: number[]) {
  const outcome = { wrong: [], crashed: [] };
  const open = () => openDevice({ env, limits: { waitSeconds: 40 } });
  let gpu = await open();
  const run = async (batch: number[]) => {
    try {
      outcome.wrong.push(...(await wrongSeeds(gpu, batch)));
    } catch (error) {
      if (!error.message.includes("PAGECL_SESSION_LOST")) throw error;
      gpu = await open();
      if (batch.length === 1) return void outcome.crashed.push(batch[0]);
      for (const seed of batch) await run([seed]);
    }
  };
  while (seeds.length > 0) await run(seeds.splice(0, KERNELS_IN_PROGRAM));
  return outcome;
}

const writesResult = (seed: number) => generateKernel(seed).runs.some(({ expected }) => expected.some(Boolean));

const sessions = ["PoCL 7", "Intel's CPU runtime", "Rusticl"].flatMap((driver) =>
  seedsFrom(0, Math.ceil(count / KERNELS_IN_SESSION)).map((session) => {
    const done = session * KERNELS_IN_SESSION;
    return [driver, Math.min(KERNELS_IN_SESSION, count - done), first + done];
  }),
);

test.each(sessions)("on %s, %i kernels from seed %i give the model's results", async (driver, length, seed) => {
  const outcome = await outcomeOf(DRIVERS[driver](), seedsFrom(seed, length));
  expect(outcome.wrong).toEqual([]);
  // With cbs, PoCL 7's compiler crashes on a kernel that has several barriers and never writes a result.
  expect(outcome.crashed.filter((crashed) => driver !== "PoCL 7" || writesResult(crashed))).toEqual([]);
});

test("Intel's CPU runtime gets right the kernels that its vectoriser miscompiles or crashes on", async () => {
  expect(await outcomeOf(DRIVERS["Intel's CPU runtime"](), [265, 1089, 1192])).toEqual({ wrong: [], crashed: [] });
});

test("the kernels are legal: checked mode reports nothing, and gives the model's results", async () => {
  const cl = await nodeClient({ hello: { check: true } });
  onTestFinished(() => cl.close());
  const reports = [];
  cl.addEventListener("check", ({ detail }) => reports.push(detail));
  const gpu = await cl.open();
  expect(await wrongSeeds(gpu, seedsFrom(first, 40))).toEqual([]);
  expect(reports).toEqual([]);

  const { kernels } = await gpu.build("kernel void race(global int* out) { *out = get_global_id(0); }");
  kernels.race({ global: 2 }, gpu.buffer(new Int32Array(1)));
  await gpu.finish();
  expect(reports).not.toEqual([]);
});
