/** Laziness, fusion, the cache of kernels, and memory. */
import { describe, expect, test } from "vitest";
import { BROWSERS } from "../../tools/browser/launch.ts";
import { useArrays } from "./rig.ts";

const MIB = 2 ** 20;

describe("evaluation", () => {
  const rig = useArrays();

  test("a chain and the sum after it are one program, and take no buffer of the array's size", async () => {
    const found = await rig.page.evaluate(async () => {
      const np = arrays(gpu);
      const x = np.array(new Float32Array(2 ** 20).fill(4));
      await np.evaluate(x);
      const before = np.statistics();
      const total = x.mul(x).add(9).sqrt().sub(x).neg().sum();
      const recorded = np.statistics();
      return { before, recorded, total: await total.item(), after: np.statistics() };
    });
    expect(found.total).toBe(-(2 ** 20));
    expect(found.recorded).toEqual(found.before);
    expect(found.after.builds - found.before.builds).toBe(1);
    expect(found.after.bytes - found.before.bytes).toBeLessThan(MIB / 16);
  });

  test("a loop's second round plans nothing, and the page hears how far the builds are", async () => {
    const found = await rig.page.evaluate(async () => {
      const [heard, plans] = [[], []];
      const np = arrays(gpu, { onBuild: ({ done, total }) => heard.push(`${done}/${total}`) });
      const x = np.array(Int32Array.of(3, 1, 2));
      for (const factor of [1, 2, 3, 4]) {
        await np.evaluate(np.sort(x.mul(factor)), x);
        plans.push(np.statistics().plans);
      }
      return { heard, plans };
    });
    expect(found).toEqual({ heard: ["0/1", "0/2", "1/2", "2/2"], plans: [1, 2, 2, 2] });
  });

  test("equal subexpressions are computed once, and changing a part of an array does not copy it", async () => {
    const found = await rig.page.evaluate(async () => {
      const np = arrays(gpu);
      const a = np.ones([1024, 1024], { dtype: "int32" });
      await np.evaluate(a);
      for (let i = 0; i < 9; i++) {
        a.slice(i, 0).assign(7);
        a.slice(":", 1).assign(a.slice(":", 0));
        a.slice(2).assign(a.slice(2).add(1));
        await np.evaluate(a);
      }
      const { bytes } = np.statistics();
      const sum = () => a.sum({ axis: 1 });
      const launches = async (result) => (await gpu.profile(() => result.read())).kernels.first.launches;
      return { bytes, corner: await list(a.slice("2:4", ":3")), sums: await launches(sum().add(sum())) };
    });
    expect(found.bytes).toBeLessThan(5 * MIB);
    expect(found.corner).toEqual([14, 14, 10, 7, 7, 1]);
    expect(found.sums).toBe(1);
  });

  test("once the library is warm, a new expression on small arrays waits for no build, and gives the fused bits", async () => {
    const found = await rig.page.evaluate(async () => {
      const expressions = (np) => {
        const x = np.array(
          Float64Array.from({ length: 60 }, (_, i) => i / 7 - 3),
          [3, 4, 5],
        );
        return [
          () =>
            x
              .exp()
              .sub(x.slice(0))
              .div(x.slice("...", 1, null)),
          () => np.where(x.T.less(0.5), x.T.sin(), -2).pow(3),
          () =>
            np
              .maximum(x.slice("::-1", "1:"), 0)
              .add(1)
              .log()
              .mul(x.slice(0, 0, 1)),
          () => x.greater(0).astype("float64").add(np.tanh(x)).greaterEqual(1),
        ];
      };
      const quick = arrays(gpu);
      for (const n of [1, 2, 3, 4, 5])
        await Array(n)
          .fill(0)
          .reduce((x) => x.neg(), quick.ones(2))
          .read();
      const { builds } = quick.statistics();
      const results = (np) => Promise.all(expressions(np).map((make) => list(make())));
      return { general: await results(quick), fused: await results(np), builds: quick.statistics().builds - builds };
    });
    expect(found.general).toEqual(found.fused);
    expect(found.builds).toBe(0);
  });

  test("another size or scalar builds nothing", async () => {
    const builds = await rig.page.evaluate(async () => {
      const counts = [];
      for (const [n, scalar] of [
        [300, 2],
        [9, 0],
        [700, -1.5],
        [333, 1e9],
      ]) {
        const x = np.random.uniform([n, n], { dtype: "float32", high: n });
        await np.evaluate(x);
        await np.evaluate(
          x.mul(scalar).add(x.slice(0)),
          x.sum(),
          x.sum({ axis: 0 }),
          x.cumsum(),
          np.sort(x),
          x.matmul(x),
        );
        counts.push(np.statistics().builds);
      }
      return counts;
    });
    expect(new Set(builds).size).toBe(1);
  });

  test("an intermediate result is right whenever it is read, though its buffer has been reused", async () => {
    const values = await rig.page.evaluate(async () => {
      const steps = [np.array(Int32Array.of(1, 0))];
      for (let i = 0; i < 40; i++) steps.push(steps[i].cumsum({ dtype: "int32" }));
      const seconds = [];
      for (const i of [40, 3, 39, 20, 21, 0]) seconds.push((await steps[i].read())[1]);
      return seconds;
    });
    expect(values).toEqual([40, 3, 39, 20, 21, 0]);
  });

  test("a change is seen by views, and not by results that were recorded before it", async () => {
    const found = await rig.page.evaluate(async () => {
      const data = Int32Array.of(1, 2, 3, 4);
      const a = np.array(data, [2, 2]);
      data.fill(0);
      const [column, earlier, copy] = [a.T.slice(1), a.cumsum({ dtype: "int32" }), a.copy()];
      a.slice(1).assign(9);
      return Promise.all([a, column, earlier, copy].map(list));
    });
    expect(found).toEqual([
      [1, 2, 9, 9],
      [2, 9],
      [1, 3, 6, 10],
      [1, 2, 3, 4],
    ]);
  });

  test("100,000 steps that are never awaited take a few buffers", async () => {
    const found = await rig.page.evaluate(async () => {
      const np = arrays(gpu);
      let x = np.array(new Int32Array(1000));
      for (let i = 0; i < 100_000; i++) x = x.add(i % 3);
      return { last: (await x.read())[999], ...np.statistics() };
    });
    expect(found.last).toBe(99_999);
    expect(found.allocations).toBeLessThan(12);
  });
});

describe.each(BROWSERS)("memory in %s", (browser) => {
  const rig = useArrays({}, { browser });

  test("a loop that awaits each step and frees nothing stays flat, also in what it never reads", async () => {
    const found = await rig.page.evaluate(async () => {
      let x = np.zeros(2 ** 20, { dtype: "float32" });
      let total = x;
      let peak = 0;
      for (let i = 0; i < 600; i++) {
        x = x.add(1);
        total = total.add(x);
        await np.evaluate(x);
        peak = Math.max(peak, np.statistics().bytes);
      }
      return { peak, total: (await total.read())[0] };
    });
    expect(found.total).toBe((600 * 601) / 2);
    // The steps make 2,400 MiB of results.
    expect(found.peak).toBeLessThan(600 * MIB);
  });
});
