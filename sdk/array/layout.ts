/** Shapes, and where an array's elements lie in its storage. Strides and offsets count elements. */
import { describe, whole } from "./options.ts";

export type Shape = readonly number[];

export interface Layout {
  readonly shape: Shape;
  readonly strides: Shape;
  readonly offset: number;
}

/** Kernels index with `int`, and round their ranges up. */
const MOST_ELEMENTS = 2_000_000_000;
/** The strides of an operation's operands must fit in the 1,024 bytes of arguments that every device takes. */
export const MOST_DIMENSIONS = 12;

export const showShape = (shape: Shape): string => `[${shape.join(", ")}]`;
export function sizeOf(shape: Shape): number {
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size *= shape[axis] as number;
  return size;
}
export const sameShape = (a: Shape, b: Shape): boolean => a.length === b.length && a.every((n, axis) => n === b[axis]);
export const axesOf = (shape: Shape): number[] => shape.map((_, axis) => axis);

export function requireWithinLimits(shape: Shape): void {
  if (sizeOf(shape) > MOST_ELEMENTS || shape.length > MOST_DIMENSIONS) {
    throw new RangeError(
      `an array can have ${MOST_ELEMENTS} elements and ${MOST_DIMENSIONS} dimensions, and shape ${showShape(shape)} has more`,
    );
  }
}

export function toShape(shape: number | Shape, least = 0): Shape {
  return (Array.isArray(shape) ? shape : [shape]).map((length) => whole("each length of a shape", length, least));
}

export function rowMajor(shape: Shape): Layout {
  requireWithinLimits(shape);
  const strides = new Array<number>(shape.length);
  for (let axis = shape.length - 1, stride = 1; axis >= 0; stride *= shape[axis--] || 1) strides[axis] = stride;
  return { shape, strides, offset: 0 };
}

export function toAxis(axis: number, shape: Shape, rank = shape.length): number {
  if (whole("axis", axis) < -rank || axis >= rank) {
    throw new RangeError(`axis ${axis} is out of bounds for shape ${showShape(shape)}`);
  }
  return axis < 0 ? axis + rank : axis;
}

export function toAxes(axes: number | Shape, shape: Shape): number[] {
  const list = (Array.isArray(axes) ? axes : [axes]).map((axis) => toAxis(axis, shape));
  if (new Set(list).size < list.length) throw new RangeError(`the axes ${showShape(list)} name one axis twice`);
  return list;
}

/** A shape as three lengths: before some adjacent axes, along them, and after them. */
export interface Span {
  outer: number;
  length: number;
  inner: number;
}

export function spanOf(shape: Shape, first: number, count = 1): Span {
  const size = (from: number, to?: number): number => sizeOf(shape.slice(from, to));
  return { outer: size(0, first), length: size(first, first + count), inner: size(first + count) };
}

export interface Run {
  length: number;
  stride: number;
}

/** The fewest axes that walk through the same elements, outermost first. */
export function runsOf({ shape, strides }: Layout): Run[] {
  const runs: Run[] = [];
  shape.forEach((length, axis) => {
    if (length === 1) return;
    const stride = strides[axis] as number;
    const last = runs.at(-1);
    if (last?.stride === length * stride) runs[runs.length - 1] = { length: last.length * length, stride };
    else runs.push({ length, stride });
  });
  return runs;
}

export function isContiguous({ shape, strides }: Layout): boolean {
  let size = 1;
  for (let axis = shape.length - 1; axis >= 0; size *= shape[axis--] as number) {
    if (shape[axis] !== 1 && strides[axis] !== size) return false;
  }
  return true;
}

export const repeatsElements = ({ shape, strides }: Layout): boolean =>
  shape.some((length, axis) => length > 1 && strides[axis] === 0);

export function broadcastShapes(call: string, shapes: Shape[]): Shape {
  const result = new Array<number>(Math.max(...shapes.map(({ length }) => length))).fill(1);
  for (const shape of shapes) {
    shape.forEach((length, index) => {
      const axis = result.length - shape.length + index;
      if (result[axis] === 1) result[axis] = length;
      else if (length !== 1 && length !== result[axis]) {
        throw new RangeError(`${call}: shapes ${shapes.map(showShape).join(" and ")} cannot be broadcast together`);
      }
    });
  }
  return result;
}

export function broadcastTo<L extends Layout>(layout: L, shape: Shape): L {
  if (sameShape(layout.shape, shape)) return layout;
  const added = shape.length - layout.shape.length;
  if (added < 0 || layout.shape.some((length, axis) => length !== 1 && length !== shape[axis + added])) {
    throw new RangeError(`shape ${showShape(layout.shape)} cannot be broadcast to ${showShape(shape)}`);
  }
  requireWithinLimits(shape);
  const strides = shape.map((length, axis) =>
    layout.shape[axis - added] === length ? layout.strides[axis - added] : 0,
  );
  return { ...layout, shape, strides };
}

export function transpose<L extends Layout>(layout: L, order: Shape = axesOf(layout.shape).reverse()): L {
  const axes = toAxes(order, layout.shape);
  if (axes.length !== layout.shape.length) {
    throw new RangeError(`transpose: the axes ${showShape(axes)} do not match shape ${showShape(layout.shape)}`);
  }
  return {
    ...layout,
    shape: axes.map((axis) => layout.shape[axis]),
    strides: axes.map((axis) => layout.strides[axis]),
  };
}

export function moveAxis<L extends Layout>(layout: L, from: number, to: number): L {
  const [source, target] = [toAxis(from, layout.shape), toAxis(to, layout.shape)];
  return transpose(layout, axesOf(layout.shape).toSpliced(source, 1).toSpliced(target, 0, source));
}

/** Fills in the one length that may be given as -1. */
export function completeShape(given: number | Shape, from: Shape): Shape {
  const wanted = toShape(given, -1);
  const shape = wanted.map((length) => (length < 0 ? sizeOf(from) / -sizeOf(wanted) : length));
  if (
    wanted.indexOf(-1) !== wanted.lastIndexOf(-1) ||
    !shape.every(Number.isInteger) ||
    sizeOf(shape) !== sizeOf(from)
  ) {
    throw new RangeError(`shape ${showShape(from)} cannot be reshaped to ${showShape(wanted)}`);
  }
  requireWithinLimits(shape);
  return shape;
}

/** The same elements in a shape of the same size, if strides can express that. */
export function restride<L extends Layout>(layout: L, shape: Shape): L | undefined {
  if (sizeOf(shape) === 0) return { ...layout, ...rowMajor(shape) };
  const runs = runsOf(layout);
  const strides = new Array<number>(shape.length);
  let run: Run = { length: 1, stride: 1 };
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    const length = shape[axis] as number;
    if (run.length === 1) run = runs.pop() ?? run;
    if (run.length % length !== 0) return undefined;
    strides[axis] = run.stride;
    run = { length: run.length / length, stride: run.stride * length };
  }
  return { ...layout, shape, strides };
}

export interface Slice {
  start?: number;
  stop?: number;
  step?: number;
}

/** A position, a slice such as `"1:-1:2"` or `{ start: 1 }`, `"..."` for all other axes, or `null` for a new axis. */
export type Index = number | string | Slice | null;

/** A loop names the same few slices again and again. */
const parsed = new Map<string | Slice, Slice>();
const MOST_PARSED = 256;

function parseSlice(index: string | Slice): Slice {
  const known = parsed.get(index);
  if (known) return known;
  if (typeof index === "string" && /^(\s*(-?\d+)?\s*:){1,2}\s*(-?\d+)?\s*$/.test(index)) {
    const [start, stop, step] = index.split(":").map((part) => (part.trim() ? Number(part) : undefined));
    if (parsed.size >= MOST_PARSED) parsed.clear();
    parsed.set(index, { start, stop, step });
    return { start, stop, step };
  }
  const isSlice = index?.constructor === Object && Object.keys(index).every((key) => /^(start|stop|step)$/.test(key));
  if (isSlice) return index as Slice;
  throw new TypeError(
    `an index is a number, a slice such as "1:-1:2" or { start, stop, step }, "..." or null, not ${describe(index)}`,
  );
}

/** Python's rules: negative positions count from the end, and positions outside the axis are clamped. */
function resolveSlice(
  { start, stop, step = 1 }: Slice,
  length: number,
): { first: number; count: number; step: number } {
  if (whole("a slice's step", step) === 0) throw new RangeError("a slice's step cannot be 0");
  const [least, most] = step > 0 ? [0, length] : [-1, length - 1];
  const clamp = (position: number): number =>
    Math.max(least, Math.min(most, whole("a slice's bound", position) < 0 ? position + length : position));
  const first = start === undefined ? (step > 0 ? least : most) : clamp(start);
  const end = stop === undefined ? (step > 0 ? most : least) : clamp(stop);
  return { first, count: Math.max(0, Math.ceil((end - first) / step)), step };
}

export function slice<L extends Layout>(layout: L, indices: readonly Index[]): L {
  const spare = layout.shape.length - indices.filter((index) => index !== null && index !== "...").length;
  if (spare < 0 || indices.indexOf("...") !== indices.lastIndexOf("...")) {
    throw new RangeError(`too many indices for shape ${showShape(layout.shape)}`);
  }
  const rest = indices.includes("...") ? indices.indexOf("...") : indices.length;
  const shape: number[] = [];
  const strides: number[] = [];
  let { offset } = layout;
  let axis = 0;
  for (const index of indices.toSpliced(rest, 1, ...new Array<Slice>(spare).fill({}))) {
    if (index === null) {
      shape.push(1);
      strides.push(0);
      continue;
    }
    const [length, stride] = [layout.shape[axis], layout.strides[axis++]] as [number, number];
    if (typeof index === "number") {
      if (whole("an index", index) < -length || index >= length) {
        throw new RangeError(
          `index ${index} is out of bounds for axis ${axis - 1} of shape ${showShape(layout.shape)}`,
        );
      }
      offset += (index < 0 ? index + length : index) * stride;
    } else {
      const { first, count, step } = resolveSlice(parseSlice(index), length);
      if (count > 0) offset += first * stride;
      shape.push(count);
      strides.push(count > 1 ? stride * step : stride);
    }
  }
  requireWithinLimits(shape);
  return { ...layout, shape, strides, offset };
}

export function sliceAxis<L extends Layout>(layout: L, axis: number, index: Index): L {
  return slice(layout, [...new Array<Slice>(axis).fill({}), index]);
}

/** The least and the greatest position of a layout that is not empty. */
function extentOf({ shape, strides, offset }: Layout): [number, number] {
  const travel = (pick: typeof Math.min): number =>
    shape.reduce((sum, length, axis) => sum + pick(0, (length - 1) * (strides[axis] as number)), offset);
  return [travel(Math.min), travel(Math.max)];
}

/** `picks` holds row-major indices into `layout`. The result tells where those elements lie, if strides can express it. */
export function compose(layout: Layout, picks: Layout): Layout | undefined {
  const strides = picks.shape.map(() => 0);
  let { offset } = layout;
  let below = 1;
  for (const [place, { length, stride }] of [...runsOf(layout).entries()].reverse()) {
    const digit = (index: number): number =>
      place === 0 ? Math.trunc(index / below) : Math.trunc(index / below) % length;
    const along = { shape: picks.shape, strides: picks.strides.map(digit), offset: digit(picks.offset) };
    const [least, most] = extentOf(along);
    // A step that carries over into the next run has no constant stride.
    if (place > 0 && !(least >= 0 && most < length)) return undefined;
    offset += along.offset * stride;
    for (const [axis, step] of along.strides.entries()) strides[axis] = (strides[axis] as number) + step * stride;
    below *= length;
  }
  return { shape: picks.shape, strides, offset };
}

/** False only if the layouts are sure to share no position, as two rows or two columns of a matrix are. */
export function mayOverlap(a: Layout, b: Layout): boolean {
  const [[aLeast, aMost], [bLeast, bMost]] = [extentOf(a), extentOf(b)];
  if (aMost < bLeast || bMost < aLeast) return false;
  return [...runsOf(a), ...runsOf(b)].every(({ stride }) => {
    const pitch = Math.abs(stride);
    const withinPitch = (layout: Layout): [number, number] =>
      extentOf({ ...layout, strides: layout.strides.map((step) => step % pitch), offset: layout.offset % pitch });
    const extents = [withinPitch(a), withinPitch(b)].sort(([x], [y]) => x - y);
    const [start = 0, end = 0, otherStart = 0, otherEnd = 0] = extents.flat();
    return !(end < otherStart && otherEnd < start + pitch);
  });
}
