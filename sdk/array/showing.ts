/** An array's values as the page shows them: in lists, as text and as a picture. */
import type { Canvas, DrawOptions, TypedArray } from "../core/index.ts";
import { type DType, isInteger, kindOf, type Scalar } from "./dtype.ts";
import type { Engine } from "./engine/engine.ts";
import { dtypeOf, type View } from "./graph.ts";
import { type Shape, showShape, sizeOf, sliceAxis } from "./layout.ts";
import { concatenate } from "./ops/assemble.ts";
import { cast } from "./ops/cast.ts";
import { full } from "./ops/create.ts";
import { apply } from "./ops/elementwise.ts";
import { known, whole } from "./options.ts";
import type { TextOptions } from "./parts/printing.ts";

export interface FormatOptions extends TextOptions {
  /** Of an array with more elements than this, 1,000 by default, only the edges are shown. */
  threshold?: number;
  edgeitems?: number;
}

/** Element `index` as a JavaScript value. A 64-bit integer is a number wherever that is exact, so that counts mix with numbers. */
export function itemAt(values: TypedArray, dtype: DType, index: number): Scalar {
  if (kindOf(dtype) === "c") return { re: values[2 * index] as number, im: values[2 * index + 1] as number };
  const value = values[index] as number | bigint;
  if (dtype === "bool") return value !== 0;
  return typeof value === "number" || Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function nested(values: TypedArray, dtype: DType, shape: Shape): unknown {
  let next = 0;
  const list = (axis: number): unknown =>
    axis === shape.length
      ? itemAt(values, dtype, next++)
      : Array.from({ length: shape[axis] as number }, () => list(axis + 1));
  return list(0);
}

/** Only what is shown is read. */
export async function format(engine: Engine, view: View, options: FormatOptions): Promise<string> {
  const names = ["precision", "suppressSmall", "separator", "maxLineWidth", "threshold", "edgeitems"] as const;
  const { threshold = 1000, edgeitems = 3, precision = 8 } = known("format", options, ...names);
  if (whole("precision", precision, 0) > 100) throw new RangeError(`precision can be 100 at most, not ${precision}`);
  const isCut = view.shape.map(
    (length) => sizeOf(view.shape) > threshold && length > 2 * whole("edgeitems", edgeitems, 1),
  );
  const ends = [{ stop: edgeitems }, { start: -edgeitems }];
  const edges = isCut.reduce(
    (part, cuts, axis) =>
      cuts
        ? concatenate(
            ends.map((end) => sliceAxis(part, axis, end)),
            axis,
          )
        : part,
    view,
  );
  const [values, { textOf }] = await Promise.all([engine.read(edges), import("./parts/printing.ts")]);
  return textOf({ values, dtype: dtypeOf(view), shape: edges.shape, isCut }, options);
}

export async function draw(engine: Engine, view: View, canvas: Canvas, options: DrawOptions): Promise<void> {
  const [height = 0, width = 0, channels, ...more] = view.shape;
  const dtype = dtypeOf(view);
  if (height * width === 0 || more.length > 0 || ![undefined, 3, 4].includes(channels)) {
    throw new RangeError(
      `draw takes a matrix, or rows of pixels with 3 or 4 channels, not shape ${showShape(view.shape)}`,
    );
  }
  if (kindOf(dtype) === "c") throw new TypeError(`draw takes real numbers, not ${dtype}; take abs() or real() first`);
  if (channels === undefined) {
    const values = await engine.read(view);
    using buffer = engine.device.gpu.buffer(values);
    return await buffer.draw(canvas, { ...options, width });
  }
  known("draw of pixels", options, "signal");
  const levels = cast(view, "float32");
  const bytes = cast(isInteger(dtype) ? levels : apply("round", apply("multiply", levels, 255)), "uint8");
  const opaque = concatenate([bytes, full([height, width, 4 - channels], 255, "uint8")], 2);
  const values = (await engine.read(opaque)) as Uint8Array<ArrayBuffer>;
  using picture = engine.device.gpu.image(values, { width, height, channels: 4 });
  await picture.draw(canvas, options);
}
