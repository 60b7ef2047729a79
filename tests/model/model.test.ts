/**
 * Random programs of good and bad calls, on the real client and the real host. MODEL_PROGRAMS sets how many each test
 * runs, and MODEL_SEED which.
 */
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { nodeClient } from "./node-client.ts";
import { programs } from "./programs.ts";
import { LIMITS, openWorld, runProgram } from "./run.ts";

const { MODEL_PROGRAMS = "300", MODEL_SEED = "1" } = process.env;
const runs = { numRuns: Number(MODEL_PROGRAMS), seed: Number(MODEL_SEED) };
const timeout = 180_000 + 1000 * runs.numRuns;

/** A program that fails leaves its session in an unknown state, so the next one gets a new session. */
function runner(options) {
  let world;
  onTestFinished(() => world?.cl.close());
  return async (program) => {
    world ??= await openWorld(await nodeClient({ limits: LIMITS, ...options }));
    return runProgram(world, program).catch((error) => {
      world.cl.close();
      world = undefined;
      throw error;
    });
  };
}

const holdsForPrograms = (check) => fc.assert(fc.asyncProperty(programs(), check), { ...runs, endOnFailure: true });

test.for([
  ["the port alone", {}],
  ["the port and a shared file that cannot block", { sharedFile: true }],
])("every read gives the model's bytes or an error that it allows, on %s", { timeout }, async ([, options]) => {
  const run = runner(options);
  await holdsForPrograms(async (program) => void (await run(program)));
});

test("programs give the same statuses and bytes with the memory of passed calls on and off", { timeout }, async () => {
  const [on, off] = [runner({ memoizes: true }), runner({ memoizes: false })];
  await holdsForPrograms(async (program) => void expect(await on(program)).toEqual(await off(program)));
});
