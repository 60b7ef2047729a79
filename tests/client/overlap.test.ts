/** Which regions of an array a write must take as being filled by a pending read. */
import { expect, test } from "vitest";
import { Layout } from "../../client/calls/layout.ts";
import { PendingReads } from "../../client/calls/pending-reads.ts";
import { Pending } from "../../client/session/pending.ts";

test("rectangles of one grid overlap exactly when they have a byte in common", () => {
  const grid = new Uint8Array(16);
  const spans = [0, 1, 2, 3].flatMap((start) => [1, 2, 3, 4].slice(start).map((end) => [start, end - start]));
  const rectangles = spans.flatMap(([x, width]) => spans.map(([y, height]) => ({ x, y, width, height })));
  const layoutOf = ({ x, y, width, height }) => new Layout(grid, [width, height, 1], 4, 0, [x, y, 0]);
  for (const a of rectangles) {
    const touch = (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
    expect(rectangles.map((b) => layoutOf(a).overlaps(layoutOf(b)))).toEqual(rectangles.map(touch));
  }
  expect(new Layout(grid, [4]).overlaps(new Layout(new Uint8Array(16), [4]))).toBe(false);
});

test("a write finds exactly the pending reads that it overlaps, whatever their places and lengths", () => {
  const [heap, queue, pending] = [new Uint8Array(40), { facts: new Map(), lastDependency: 0 }, new PendingReads()];
  const layouts = [...heap.keys()].flatMap((start) =>
    [1, 2, 3, 8, 9, 31].filter((size) => start + size <= 40).map((size) => new Layout(heap.subarray(start), [size])),
  );
  const reads = layouts.map((layout, callNumber) => ({ layout, queue, callNumber, landed: new Pending() }));
  for (const read of reads) pending.add(read);
  for (const { landed, callNumber } of reads) if (callNumber % 5 === 0) landed.resolve();
  for (const layout of layouts) {
    const expected = reads.filter((read) => read.callNumber % 5 !== 0 && read.layout.overlaps(layout));
    const numbers = (list) => list.map(({ callNumber }) => callNumber).sort();
    expect(numbers(pending.feeding(layout, queue))).toEqual(numbers(expected));
  }
});

test("a rectangle whose array has shrunk is an error, and is not clipped", () => {
  const memory = new ArrayBuffer(16, { maxByteLength: 16 });
  const column = new Layout(memory, [1, 4, 1], 4);
  memory.resize(8);
  expect(() => column.gather(0, 4)).toThrow(/shrunk/);
});
