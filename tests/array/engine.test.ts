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

  test("another size or scalar builds nothing", async () => {
    const builds = await rig.page.evaluate(async () => {
      const counts = [];
      for (const [n, scalar] of [
        [100, 2],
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

  test("random programs of changes, reads and disposals give what plain arrays give", async () => {
    const mismatches = await rig.page.evaluate(async () => {
      let state = 1;
      const below = (count) => {
        state = (state * 48271) % 2147483647;
        return state % count;
      };
      const bump = np.elementwise({ arguments: "int *x, const int *y", operation: "x[i] += y[i]" });
      const fresh = (values) => ({ array: np.array(values), values });
      const live = Array.from({ length: 9 }, (_, i) => fresh(Int32Array.of(i, 1, 2, 3)));
      const running = (values) => values.map((_, i) => values.slice(0, i + 1).reduce((sum, value) => sum + value));
      const reads = [];
      for (let step = 0; step < 4000; step++) {
        const [a, b, place] = [live[below(9)], live[below(9)], below(9)];
        const replace = (next) => {
          if (below(2)) live[place].array.dispose();
          live[place] = next;
        };
        const actions = [
          () => replace({ array: a.array.cumsum({ dtype: "int32" }), values: running(a.values) }),
          () => replace({ array: np.roll(a.array, 2), values: a.values.map((_, i) => a.values[(i + 2) % 4]) }),
          () => replace(fresh(Int32Array.of(step, 5, 6, 7))),
          () => a.array.assign(b.array) && a.values.set(b.values),
          () => a.array.slice("1:3").assign(b.array.slice("2:")) && a.values.set(b.values.slice(2), 1),
          () => bump(a.array, b.array) && a.values.set(a.values.map((value, i) => value + b.values[i])),
          async () => {
            const expected = String(a.values);
            reads.push(a.array.read().then((values) => (String(values) === expected ? [] : [step])));
            if (below(2)) await reads.at(-1);
          },
        ];
        await actions[below(actions.length)]();
      }
      return (await Promise.all(reads)).flat();
    });
    expect(mismatches).toEqual([]);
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
