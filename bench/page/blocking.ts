/** The work whose cost lies in the calls, through the blocking C-named calls. */
import type { Gpu } from "pagecl";
import type { Trial, Work, WorkOf } from "../work.ts";
import { checkCopy, checkTotal, disturb } from "./data.ts";
import { arraysFor, counter, trialOwning } from "./pagecl.ts";
import { timeEach } from "./timing.ts";

function copy(gpu: Gpu, work: WorkOf<"copy">): Trial {
  const { cl, queue } = gpu;
  const [sent, received] = arraysFor(work);
  const buffer = gpu.buffer(Uint32Array, sent.length);
  return trialOwning([buffer], async (repeats) => {
    received.fill(1);
    disturb(sent);
    const write = await timeEach(repeats, () => {
      cl.clEnqueueWriteUint32Array(queue, buffer.handle, 0, sent.length, sent);
      cl.clFinish(queue);
    });
    const read = await timeEach(repeats, () => {
      cl.clEnqueueReadBuffer(queue, buffer.handle, true, 0, work.bytes, received);
    });
    checkCopy(sent, received);
    return { write, read };
  });
}

/** `count` launches with a new argument each, and a read. */
async function launches(gpu: Gpu, source: string, count: number): Promise<Trial> {
  const { cl, queue } = gpu;
  const { add, total, objects } = await counter(gpu, source);
  cl.clSetKernelArg(add.handle, 0, total.handle);
  let expected = 0;
  return trialOwning(objects, async (repeats) => ({
    time: await timeEach(repeats, () => {
      for (let i = 1; i <= count; i++) {
        cl.clSetKernelArg(add.handle, 1, i);
        cl.clEnqueueNDRangeKernel(queue, add.handle, 1, null, [1], null);
      }
      expected += (count * (count + 1)) / 2;
      checkTotal(cl.clEnqueueReadUint32Array(queue, total.handle, 0, 1)[0], expected);
    }),
  }));
}

export function blockingTrial(gpu: Gpu, work: Work): Trial | Promise<Trial> {
  if (work.kind === "copy") return copy(gpu, work);
  if (work.kind === "roundTrip") return launches(gpu, work.source, 1);
  if (work.kind === "launches") return launches(gpu, work.source, work.count);
  throw new Error(`There is no blocking version of ${work.kind}.`);
}
