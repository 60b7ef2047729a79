/**
 * Random programs of good and bad calls, on the real client and the real host. MODEL_PROGRAMS sets how many each test
 * runs, and MODEL_SEED which. With MODEL_RELEASE, the folder of a built release, it shows what is wrong with that one.
 */
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { nodeClient } from "./node-client.ts";
import { FEATURES, programs } from "./programs.ts";
import { LIMITS, openWorld, runProgram } from "./run.ts";

const { MODEL_PROGRAMS = "300", MODEL_SEED = "1", MODEL_RELEASE } = process.env;
const runs = { numRuns: Number(MODEL_PROGRAMS), seed: Number(MODEL_SEED) };
const timeout = 180_000 + 1000 * runs.numRuns;

/** A program that fails leaves its session in an unknown state, so the next one gets a new session. */
function runner(options) {
  let world;
  onTestFinished(() => world?.cl.close());
  return async (program) => {
    world ??= await openWorld(await nodeClient({ limits: LIMITS, ...options }), { inOrder: Boolean(options.root) });
    return runProgram(world, program, !options.root).catch((error) => {
      world.cl.close();
      world = undefined;
      throw error;
    });
  };
}

function agreesWithModel(options, features, settings = {}) {
  const run = runner(options);
  const property = fc.asyncProperty(programs(features), async (program) => void (await run(program)));
  return fc.check(property, { ...runs, endOnFailure: true, ...settings });
}

const reportOf = (result) =>
  result.failed ? `${result.errorInstance?.stack}\n${JSON.stringify(result.counterexample)}` : "";

if (MODEL_RELEASE) {
  test("the release passes programs that have no faults", { timeout }, async () => {
    expect(reportOf(await agreesWithModel({ root: MODEL_RELEASE }, []))).toBe("");
  });

  test.for(FEATURES)("the model finds a fault of the release with: %s", { timeout }, async (feature) => {
    const { failed, numRuns, errorInstance } = await agreesWithModel({ root: MODEL_RELEASE }, [feature]);
    console.log(`${feature}: after ${numRuns} programs: ${errorInstance?.message.replace(/\s+/g, " ").slice(0, 200)}`);
    expect(failed).toBe(true);
  });
} else {
  test.for([
    ["the port alone", {}],
    ["the port and a shared file that cannot block", { sharedFile: true }],
  ])("every read gives the model's bytes or an error that it allows, on %s", { timeout }, async ([, options]) => {
    expect(reportOf(await agreesWithModel(options))).toBe("");
  });

  test("programs give the same statuses and bytes with the memory of passed calls on and off", {
    timeout,
  }, async () => {
    const [on, off] = [runner({ memoizes: true }), runner({ memoizes: false })];
    const same = async (program) => void expect(await on(program)).toEqual(await off(program));
    await fc.assert(fc.asyncProperty(programs(), same), { ...runs, endOnFailure: true });
  });
}
