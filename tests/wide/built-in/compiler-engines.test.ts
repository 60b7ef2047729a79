/** What differs between the browsers' engines: their words for a trap, and their instructions for `fma`. */
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { BROWSERS, launch } from "../../../tools/browser/launch.ts";
import { build, load } from "./compiler-rig.ts";

const executable = await build(`
  kernel void fuse(global ulong* out) {
    const int i = get_global_id(0);
    const float x = 1 + 1.0f / (i + 3);
    const double y = 1 + 1.0 / (i + 3);
    out[i] = as_uint(fma(x, x, -x * x * (i & 1))) ^ as_ulong(fma(y, y, -(y * y)));
  }
  kernel void stray(global int* a, int offset) { atomic_inc((global int*)((global char*)a + offset)); }`);

async function outcome(load, executable) {
  const device = await load(executable, { shared: false });
  const out = new BigUint64Array(66);
  device.run("fuse", { global: [66], local: [33] }, out);
  const faults = [2 ** 30, 1].map((offset) => {
    try {
      return device.run("stray", { global: [1] }, new Int32Array(2), offset);
    } catch (error) {
      return error.message;
    }
  });
  return { results: Array.from(out, String), faults };
}

const entryPoints = [join(import.meta.dirname, "compiler-device.ts")];
const [script] = buildSync({ entryPoints, bundle: true, write: false, globalName: "device" }).outputFiles;

test.each(BROWSERS)("%s gives the results and the faults that Node.js gives", async (name) => {
  const expected = await outcome(load, executable);
  expect(new Set(expected.results).size).toBeGreaterThan(60);
  expect(expected.faults).toEqual([expect.stringContaining("far outside"), expect.stringContaining("not aligned")]);

  const { browser, close } = await launch({ browser: name, extension: false });
  onTestFinished(close);
  const page = await browser.newPage();
  const stored = JSON.stringify({ ...executable, wasm: [...executable.wasm] });
  expect(await page.evaluate(`${script.text}; (${outcome})(device.load, ${stored})`)).toEqual(expected);
});
