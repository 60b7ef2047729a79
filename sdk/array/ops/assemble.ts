/** Arrays put together from parts of others. */
import type { DType } from "../dtype.ts";
import { store } from "../engine/each.ts";
import { covers, dense, type Job, type Node, task, type View } from "../graph.ts";
import { type Layout, repeatsElements, rowMajor, sameShape, showShape, sizeOf, sliceAxis, toAxis } from "../layout.ts";
import { cast, commonType, fit, type Operand } from "./cast.ts";

async function place(job: Job, part: View, destination: Layout, dtype: DType): Promise<void> {
  const count = sizeOf(part.shape);
  if (count > 0)
    await store(job.device, job.expression(part, destination), dtype, count, job.out, "place(i ARGUMENTS)");
}

/** The successor of `target`'s node, in which the elements of `target` are `value`. */
export function assign(target: View, value: Operand): Node {
  if (repeatsElements(target))
    throw new TypeError(`a broadcast array of shape ${showShape(target.shape)} cannot be changed; copy() it first`);
  const { node, ...destination } = target;
  const part = fit(value, node.dtype, target.shape);
  if (covers(target, node)) return dense(part);
  const { dtype } = node;
  return task(dtype, [node.size], {
    inputs: [part],
    tables: [node],
    updates: true,
    run: (job) => place(job, part, destination, dtype),
  }).node;
}

export function concatenate(views: View[], given: number): View {
  const [first] = views;
  if (!first) throw new RangeError("there are no arrays to join");
  const axis = toAxis(given, first.shape);
  for (const { shape } of views) {
    if (shape.length !== first.shape.length || !sameShape(shape.with(axis, 0), first.shape.with(axis, 0))) {
      throw new RangeError(
        `shapes ${showShape(first.shape)} and ${showShape(shape)} cannot be joined along axis ${axis}`,
      );
    }
  }
  const dtype = commonType(views);
  const inputs = views.map((view) => cast(view, dtype));
  const lengthOf = (view: View): number => view.shape[axis] as number;
  const result = rowMajor(
    first.shape.with(
      axis,
      inputs.reduce((length, view) => length + lengthOf(view), 0),
    ),
  );
  return task(dtype, result.shape, {
    inputs,
    async run(job) {
      let start = 0;
      for (const part of inputs) {
        await place(job, part, sliceAxis(result, axis, { start, stop: start + lengthOf(part) }), dtype);
        start += lengthOf(part);
      }
    },
  });
}

export function stack(views: View[], axis: number): View {
  const [first] = views;
  const odd = views.find(({ shape }) => !sameShape(shape, (first as View).shape));
  if (first && odd)
    throw new RangeError(`shapes ${showShape(first.shape)} and ${showShape(odd.shape)} cannot be stacked`);
  return concatenate(
    views.map((view) => sliceAxis(view, toAxis(axis, view.shape, view.shape.length + 1), null)),
    axis,
  );
}
