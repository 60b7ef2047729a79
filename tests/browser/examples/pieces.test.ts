import { expect, test } from "vitest";
import { timeSplit } from "../../../examples/matrix-power/pieces.ts";
import { powerInJavaScript, powersInDoubles } from "../../../examples/matrix-power/power.ts";

/** Stands in for a GPU on which a work-item takes 1 ms an element, and records how long each launch would be. */
function slowGpu() {
  const launches = [];
  const gpu = {
    device: { type: "gpu" },
    buffer: () => ({ read: async (into) => into, [Symbol.dispose]() {} }),
    time: async (work) => ({ kernel: work() }),
  };
  const multiply = (...values) => {
    launches.push(values.at(-1));
    return values.at(-1);
  };
  return { launches, split: (pieces) => timeSplit(gpu, multiply, new Float32Array(500 * 500), pieces) };
}

test("a product that would hold a GPU for minutes is estimated from a short slice", async () => {
  const { launches, split } = slowGpu();
  expect(await split(1)).toMatchObject({ ms: 250_000, estimated: true });
  expect(Math.max(...launches)).toBeLessThan(100);
});

test("a product that is quick in many pieces is run whole", async () => {
  const { ms, estimated, result } = await slowGpu().split(4096);
  expect([ms, estimated, result.length]).toEqual([62, false, 500 * 500]);
});

test.each([powersInDoubles, powerInJavaScript])("Stop is heard within the first product of %o", async (power) => {
  const stop = new AbortController();
  setTimeout(() => stop.abort());
  await expect(power(new Float32Array(1024 * 1024).fill(1), 1024, stop.signal)).rejects.toThrow("aborted");
});
