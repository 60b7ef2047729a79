/** The model's random programs on the built-in device in a page, where they block and wake by other means than in Node.js. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BROWSERS, launch } from "../../../tools/browser/launch.ts";
import { ISOLATED, serve } from "../../../tools/browser/serve.ts";
import { programsWithinLimit } from "../../model/programs.ts";
import { BUILT_IN } from "./rig.ts";

const { MODEL_PROGRAMS = "100" } = process.env;
const MODEL = join(import.meta.dirname, "../../model");

/** What the runner uses of Node.js. */
const STAND_INS = {
  "node:fs": `export const readFileSync = () => ${JSON.stringify(readFileSync(join(MODEL, "kernels.cl"), "utf8"))};`,
  "node:assert/strict": `import { equal, ok } from "../browser/api/check.ts";
    export default { equal, deepEqual: equal, ok, fail: (cause) => ok(false, String(cause)) };`,
};
const standIns: Plugin = {
  name: "stand-ins",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "node" }));
    bundler.onLoad({ filter: /./, namespace: "node" }, ({ path }) => ({
      contents: STAND_INS[path],
      resolveDir: MODEL,
    }));
  },
};

test.each(BROWSERS)("in %s, every read gives the model's bytes or an error that it allows", async (browser) => {
  const entryPoints = [join(MODEL, "run.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, format: "esm", plugins: [standIns] });
  const pages = { ...BUILT_IN.pages(), "/": "<!doctype html>", "/run.js": outputFiles[0].text };
  await using server = await serve({ pages, headers: ISOLATED });
  await using launched = await launch({ browser, ...BUILT_IN.launch });
  const page = await launched.browser.newPage();
  await page.goto(server.origin, { timeout: 120_000 });
  await BUILT_IN.prepare(page);
  const programs = fc.sample(programsWithinLimit(), { numRuns: Number(MODEL_PROGRAMS), seed: 2 });
  const calls = await page.evaluate(`import("/run.js").then(async ({ openWorld, runProgram }) => {
    console.error = () => {};
    const world = await openWorld(Object.assign(cl, { link: {} }));
    let calls = 0;
    for (const program of ${JSON.stringify(programs)}) calls += (await runProgram(world, program)).length;
    return calls;
  })`);
  expect(calls).toBeGreaterThan(programs.length);
});
