/** How the gallery's "All together" shares its work, with workers whose time is simulated. */
import { expect, onTestFinished, test, vi } from "vitest";
import { Pool } from "../../examples/together/pool.ts";

test("each worker gets a share by its speed, and every number counts once", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const size = 1e8;
  const pool = new Pool(size);
  const pieces = [];
  const work = (perMs) =>
    pool.work(
      ({ start, end }) => new Promise((resolve) => setTimeout(resolve, (end - start) / perMs)),
      (piece) => pieces.push({ ...piece, perMs }),
    );
  const done = Promise.all([1000, 3000].map(work));
  await vi.runAllTimersAsync();
  await done;

  const fast = pieces.filter(({ perMs }) => perMs === 3000).reduce((sum, { start, end }) => sum + end - start, 0);
  expect(fast / size).toBeCloseTo(0.75, 1);
  pieces.sort((a, b) => a.start - b.start);
  expect([...pieces.map(({ start }) => start), size]).toEqual([0, ...pieces.map(({ end }) => end)]);
});
