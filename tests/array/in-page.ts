/** What the tests' page offers them. */
import { arrays } from "../../sdk/array/index.ts";
import { disagreements } from "./compare.ts";

const reports = [];

Object.assign(globalThis, {
  arrays,
  list: async (array) => [...(await array.read())],
  /** The message of what `work` throws or rejects with. */
  async failure(work) {
    try {
      await work();
      return "no error";
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  },
  /** Opens a device as `gpu` and `np`. */
  async start({ style, quickStart = false, ...options }) {
    cl.addEventListener("check", ({ detail }) => reports.push(detail.text));
    globalThis.gpu = await cl.open(options);
    globalThis.np = arrays(gpu, { style, quickStart });
    return `${gpu.device.platform} ${gpu.device.driver}`;
  },
  /** The cases that fail, and what Oclgrind has reported. */
  async check(path) {
    const cases = await (await fetch(path)).json();
    return {
      count: cases.length,
      faults: [...(await disagreements(np, cases)), ...reports.splice(0, Infinity).slice(0, 5)],
    };
  },
});
