/** Generated kernels with barriers on each driver. BARRIER_KERNELS sets how many, and BARRIER_SEED the first. */
import { expect, test } from "vitest";
import { seedsFrom, wrongSeeds } from "../../barriers/check.ts";
import { openDevice } from "../../barriers/on-driver.ts";
import { DRIVERS } from "./installed.ts";

const count = Number(process.env.BARRIER_KERNELS ?? 40);
const first = Number(process.env.BARRIER_SEED ?? 1);
const KERNELS_IN_PROGRAM = 20;
/** One session for all would outgrow the limit on its kernel cache. */
const KERNELS_IN_SESSION = 200;

async function wrongOn(options, seeds: number[]): Promise<number[]> {
  const gpu = await openDevice(options);
  const wrong = [];
  while (seeds.length > 0) wrong.push(...(await wrongSeeds(gpu, seeds.splice(0, KERNELS_IN_PROGRAM))));
  return wrong;
}

const sessions = ["PoCL 7", "Intel's CPU runtime", "Rusticl"].flatMap((driver) =>
  seedsFrom(0, Math.ceil(count / KERNELS_IN_SESSION)).map((session) => {
    const done = session * KERNELS_IN_SESSION;
    return [driver, Math.min(KERNELS_IN_SESSION, count - done), first + done];
  }),
);

test.each(sessions)("on %s, %i kernels from seed %i give the model's results", async (driver, length, seed) => {
  expect(await wrongOn({ env: DRIVERS[driver]() }, seedsFrom(seed, length))).toEqual([]);
});

test.each([
  ["PoCL 3", { settings: { unsafeBarriers: true } }],
  ["PoCL 7", { env: { POCL_WORK_GROUP_METHOD: "loopvec" } }],
])("the generator finds the faults of %s with %j", async (driver, { settings, env }) => {
  expect(await wrongOn({ settings, env: { ...DRIVERS[driver](), ...env } }, seedsFrom(1, 20))).not.toEqual([]);
});
