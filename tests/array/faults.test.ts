/** Refused launches, the order of work, limits, and devices without doubles. */
import { describe, expect, test } from "vitest";
import { testAgreement, useArrays } from "./rig.ts";

const MIB = 2 ** 20;
const SOURCE = `typedef struct { float dt; } Step;
kernel void byStruct(global float* x, Step step) { x[get_global_id(0)] += step.dt; }
kernel void byBuffer(global float* x, global const float* dt) { x[get_global_id(0)] += dt[get_global_id(0)]; }`;

describe("with a limit of 200 MiB", () => {
  const rig = useArrays({ quickStart: true }, { settings: { limits: { memoryBytes: 200 * MIB } } });
  /** Runs `work(np, kernels)` with arrays that have built nothing yet. */
  const run = (work) =>
    rig.page.evaluate(`gpu.build(${JSON.stringify(SOURCE)}).then(({ kernels }) => (${work})(arrays(gpu), kernels))`);

  testAgreement(rig, { programs: "random programs" });

  test("what follows a refused launch fails even once the page knows, and other arrays are unharmed", async () => {
    const found = await run(async (np, { byStruct }) => {
      const old = np.array(Float32Array.of(7, 8, 9));
      await np.evaluate(old);
      old.dispose();
      const x = np.array(Float32Array.of(1, 2, 3));
      np.launch(byStruct, { global: 3, local: 2 }, x, { dt: 1 });
      const [y, unrelated] = [x.add(1), np.array(Float32Array.of(4, 5, 6))];
      np.launch(byStruct, 3, y, { dt: 1 });
      np.launch(byStruct, 3, unrelated, { dt: 1 });
      return [await failure(() => gpu.finish()), await failure(() => y.read()), await list(unrelated)];
    });
    const refusal = expect.stringContaining("not a multiple of local size");
    expect(found).toEqual([refusal, refusal, [5, 6, 7]]);
  });

  test("a plain read that was asked for before the page knew of a refusal fails too", async () => {
    const found = await run(async (np, { byBuffer }) => {
      const [x, plain] = [np.ones(3, { dtype: "float32" }), gpu.buffer(Float32Array, 3)];
      np.launch(byBuffer, { global: 3, local: 2 }, plain, x);
      const reads = [x.read(), x.exp().read(), plain.read()];
      return (await Promise.allSettled(reads)).at(-1).status;
    });
    expect(found).toBe("rejected");
  });

  test("a launch that is not awaited takes the values of its call, and plain calls and waits come after it", async () => {
    const found = await run(async (np, { byStruct, byBuffer }) => {
      const [x, y, z] = [0, 1, 2].map(() => np.zeros(1, { dtype: "float32" }));
      const [bytes, refilled] = [Float32Array.of(0), gpu.buffer(Float32Array, 1)];
      const step = Object.create({
        get dt() {
          return bytes[0];
        },
      });
      for (const dt of [1, 10, 100]) {
        bytes[0] = dt;
        refilled.write(bytes);
        np.launch(byStruct, 1, x, step);
        np.launch(byStruct, 1, y, bytes.buffer);
        np.launch(byBuffer, 1, z, refilled);
      }
      refilled.dispose();
      const result = gpu.buffer(Float32Array, 1);
      np.launch(byBuffer, 1, result, x.mul(2));
      byStruct(1, result, { dt: 0.5 });
      await gpu.finish();
      return (await Promise.all([result, x, y, z].map(list))).flat();
    });
    expect(found).toEqual([222.5, 111, 111, 111]);
  });

  test("summaries that nobody reads do not keep the arrays that have been disposed of", async () => {
    const found = await run(async (np) => {
      const losses = [];
      for (let step = 0; step < 40; step++) {
        const x = np.full(2 ** 22, step, { dtype: "float32" });
        await np.evaluate(x);
        losses.push(x.square().mean());
        x.dispose();
      }
      return list(np.stack(losses));
    });
    expect(found).toEqual(Array.from({ length: 40 }, (_, step) => step ** 2));
  });

  test("an array that the limit refuses can be made as soon as others have been disposed of", async () => {
    const found = await rig.page.evaluate(async (MIB) => {
      // The limit is a session's, and earlier tests have left garbage in this one.
      cl.close();
      await start({});
      const make = (mebibytes) => np.ones(mebibytes * MIB, { dtype: "uint8" });
      const [first, second, large] = [make(64), make(64), make(160)];
      await np.evaluate(first, second);
      const refusal = await failure(() => np.evaluate(large));
      first.dispose();
      second.dispose();
      const { bytes } = np.statistics();
      return { refusal, bytes, later: await failure(() => np.evaluate(large)) };
    }, MIB);
    expect(found).toEqual({ refusal: expect.stringContaining("the limit of 200 MiB"), bytes: 0, later: "no error" });
  });

  test("integers and doubles from the page can be used on a device without doubles", async () => {
    const found = await rig.page.evaluate(async () => {
      const device = { ...gpu.device, fp64: false };
      const build = (source, options) =>
        gpu.build(source.replace("#ifdef cl_khr_fp64", "#undef cl_khr_fp64\n#define double no\n$&"), options);
      const np = arrays(Object.create(gpu, { device: { value: device }, build: { value: build } }));
      const ints = np.array(Int32Array.of(0, 1, 2, 4));
      const floats = np.array(Float64Array.of(0.5, 1e300), { dtype: "float32" });
      const results = [floats.less(1), ints.greater(0.5), ints.equal(1.5), ints.mean(), ints.div(2)];
      const [counts] = np.histogram(ints, { bins: 2 });
      return [
        await Promise.all([...results, counts.astype("int32")].map(list)),
        await failure(() => ints.less(np.ones(4, { dtype: "float32" }))),
      ];
    });
    expect(found).toEqual([
      [[1, 0], [0, 1, 1, 1], [0, 0, 0, 0], [1.75], [0, 0.5, 1, 2], [2, 2]],
      expect.stringContaining("the operands would meet in float64"),
    ]);
  });
});
