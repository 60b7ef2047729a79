/** Answers to vector addition, written in the editor. `PRELUDE` defines a right `add(input)`. */
import { expect } from "vitest";
import type { Tab } from "./tab.ts";

export const SIGNATURE = "kernel void add(global const float* a, global const float* b, global float* c)";
export const KERNEL = `${SIGNATURE} { const int i = get_global_id(0); c[i] = a[i] + b[i]; }`;
export const PRELUDE = `const gpu = await cl.open();
const { kernels } = await gpu.build(source);
function add({ a, b }) {
  const c = gpu.buffer(Float32Array, a.length);
  kernels.add({ global: a.length }, gpu.buffer(a), gpu.buffer(b), c);
  return c.read();
}
`;
export const HONEST = "export const solve = add;";

export async function edit(tab: Tab, script: string, kernel = KERNEL, problem = "vector-add") {
  await tab.visit(`/problems/${problem}/write`);
  await tab.write({ script, kernel });
}

export async function attempt(tab: Tab, ending: string, kernel = KERNEL, button = "Run") {
  await edit(tab, PRELUDE + ending, kernel);
  return tab.run(button);
}

export const failure = (pattern: RegExp) => ({ state: "failed", text: expect.stringMatching(pattern) });
export const success = (pattern: RegExp) => ({ state: "passed", text: expect.stringMatching(pattern) });
