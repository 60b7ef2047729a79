/** The engines that run in the page: `pagecl/array`, and jax-js. */
import * as jax from "@jax-js/jax";
import type { CL, DeviceDescription } from "pagecl";
import { type Arrays, arrays } from "pagecl/array";
import { firstCall } from "./first-call.ts";
import type { Answer, Input, Name, Work } from "./job.ts";
import { jobOf, leastTime, pageclTrial, sampledPlaces, sizeOf, type Trial } from "./trials.ts";

let np: Arrays;
let trial: Trial | undefined;

/** As `make` in peer.py. */
function jaxInput({ shape, below }: Input, which: number): jax.Array {
  const values = new (below ? Int32Array : Float32Array)(sizeOf(shape));
  for (let at = 0; at < values.length; at++) {
    const mixed = Math.imul(at + which * 0x10000001, 0x9e3779b1);
    const stirred = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
    const bits = Math.imul(stirred ^ (stirred >>> 13), 0xc2b2ae35) >>> 0;
    values[at] = below ? bits % below : (bits >>> 8) / 2 ** 24;
  }
  return jax.numpy.array(values, { shape });
}

async function jaxTrial(work: Work): Promise<Trial> {
  const { numpy, random } = jax;
  const job = jobOf(work);
  const inputs = await jax.blockUntilReady(Object.values(work.inputs).map(jaxInput));
  const compiled = jax.jit((...given: jax.Array[]) => {
    const named = Object.fromEntries(Object.keys(work.inputs).map((name, at) => [name, given[at]]));
    return job.jax?.({ np: numpy, random, ...(named as Record<Name, jax.Array>) }) as jax.Array;
  });
  const call = (): jax.Array => compiled(...inputs.map(({ ref }) => ref));
  const first = job.compare ? numpy.std(call()) : call();
  const { shape, dtype, size } = first;
  const values = await first.data();
  return {
    answer: { shape, dtype, values: sampledPlaces(size).map((at) => values[at] as number) },
    async run() {
      const result = await call().blockUntilReady();
      if (result.device === "webgpu") await jax.getWebGPUDevice().queue.onSubmittedWorkDone();
      result.dispose();
    },
    close() {
      for (const each of [compiled, ...inputs]) each.dispose();
    },
  };
}

const arraysBench = {
  /** Resolves to the device, and to what jax-js runs on, if it has a like device. */
  async open(
    name: string,
    builtIn: boolean,
    softwareToo: boolean,
  ): Promise<{ device: Pick<DeviceDescription, "name" | "driver" | "type">; jaxOn: string }> {
    const address = "/npm/index.js";
    const chosen: CL = builtIn ? await (await import(address)).load({ builtIn }) : cl;
    const named = (await chosen.devices()).find((each) => name && each.name.includes(name));
    if (name && !named) throw new Error(`No device has "${name}" in its name.`);
    // Builds in the background would disturb the times.
    np = arrays(await chosen.open({ device: named }), { quickStart: false });
    // The device's handle cannot leave the page.
    const device = { name: np.gpu.device.name, driver: np.gpu.device.driver, type: np.gpu.device.type };
    const backend = device.type === "gpu" ? "webgpu" : builtIn ? "wasm" : undefined;
    if (!backend || !(await jax.init(backend)).includes(backend)) return { device, jaxOn: "" };
    jax.defaultDevice(backend);
    const adapter = backend === "webgpu" && jax.getWebGPUDevice().adapterInfo;
    const isFair = !adapter || softwareToo || !adapter.isFallbackAdapter;
    return { device, jaxOn: !isFair ? "" : adapter ? `WebGPU (${adapter.vendor})` : "WebAssembly" };
  },

  async prepare(engine: "pagecl" | "jax", work: Work): Promise<Answer> {
    trial?.close();
    trial = undefined;
    trial = await (engine === "jax" ? jaxTrial(work) : pageclTrial(np, work));
    return trial.answer;
  },

  time: (ms: number): Promise<number> => leastTime(trial as Trial, ms),
  firstCall: () => firstCall(np.gpu),
};

export type ArraysBench = typeof arraysBench;
Object.assign(globalThis, { arraysBench });
