/** The page's side of the benchmark of other machines. Each function checks its result, and gives milliseconds. */
import type { Gpu, GpuBuffer, Kernel } from "pagecl";
import { checkCopy, randomWords } from "../page/data.ts";
import { timeEach } from "../page/timing.ts";
import source from "./count.cl";

interface Opened {
  gpu: Gpu;
  count: Kernel;
  counter: GpuBuffer<Uint32Array>;
}

const opened = new Map<string | null, Opened>();

function openedOn(machine: string | null): Opened {
  const found = opened.get(machine);
  if (!found) throw new Error(`${machine} is not open.`);
  return found;
}

const machinesBench = {
  async open(machine: string | null): Promise<void> {
    const gpu = await cl.open({ machine });
    const { count } = (await gpu.build<"count">(source)).kernels;
    opened.set(machine, { gpu, count, counter: gpu.buffer(Uint32Array, 1) });
  },

  async copy(machine: string, bytes: number): Promise<{ write: number; read: number }> {
    const { gpu } = openedOn(machine);
    const [words, back] = [randomWords(bytes / 4), new Uint32Array(bytes / 4)];
    const buffer = gpu.buffer(Uint32Array, words.length);
    await gpu.finish();
    const write = await timeEach(1, () => buffer.write(words).then(() => gpu.finish()));
    const read = await timeEach(1, () => buffer.read(back));
    buffer.dispose();
    checkCopy(words, back);
    return { write, read };
  },

  /** Each launch has a new argument, as the steps of a simulation do. */
  async launch(machine: string | null, launches: number): Promise<number> {
    const { count, counter } = openedOn(machine);
    let found: number | undefined;
    const ms = await timeEach(1, async () => {
      counter.fill(0);
      for (let step = 1; step <= launches; step++) count(1, counter, step);
      [found] = await counter.read();
    });
    if (found !== (launches * (launches + 1)) / 2) throw new Error(`${launches} launches gave ${found}.`);
    return ms;
  },
};

export type MachinesBench = typeof machinesBench;
Object.assign(globalThis, { machinesBench });
