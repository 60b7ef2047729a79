/** `np`'s functions for products. */
import { type DType, promote } from "../dtype.ts";
import { axesOf, type Shape, sameShape, showShape, toAxes } from "../layout.ts";
import type { NDArray } from "../ndarray.ts";
import type { Joined } from "../np/arranging.ts";
import { known, whole } from "../options.ts";
import type { Promote } from "../types.ts";
import { einsum } from "./einsum.ts";
import { conjugate, grouped, type Kit, lengthsOf, otherAxes, typed } from "./kit.ts";

const product =
  <Rest extends unknown[]>(run: (a: NDArray, b: NDArray, ...options: Rest) => NDArray) =>
  <D extends DType, E extends DType>(a: NDArray<D>, b: NDArray<E>, ...options: Rest): NDArray<Promote<D, E>> =>
    typed(run(a, b, ...options));

type TensorOptions = { axes?: number | readonly [number | Shape, number | Shape] };

export function contractions({ np, own }: Kit) {
  function tensordot(a: NDArray, b: NDArray, options: TensorOptions = {}): NDArray {
    const { axes = 2 } = known("tensordot", options, "axes");
    const counted = (from: number) => Array.from({ length: whole("axes", axes, 0) }, (_, index) => from + index);
    const [ofA, ofB] = Array.isArray(axes) ? axes : [counted(-axes), counted(0)];
    const [left, right] = [toAxes(ofA, own(a).shape), toAxes(ofB, own(b).shape)];
    if (!sameShape(lengthsOf(a, left), lengthsOf(b, right))) {
      const sides = `${showShape(left)} of shape ${showShape(a.shape)} and ${showShape(right)} of ${showShape(b.shape)}`;
      throw new RangeError(`the axes ${sides} cannot be summed together, since their lengths differ`);
    }
    const [rows, columns] = [otherAxes(a, left), otherAxes(b, right)];
    return grouped(a, rows, left)
      .matmul(grouped(b, right, columns))
      .reshape([...lengthsOf(a, rows), ...lengthsOf(b, columns)]);
  }
  const summedOver = (a: NDArray, b: NDArray, axisOfB: number): NDArray =>
    own(a).ndim === 0 || own(b).ndim === 0 ? a.mul(b) : tensordot(a, b, { axes: [-1, b.ndim > 1 ? axisOfB : 0] });

  /** Both arrays with `axis` last, where they must have one length. */
  function vectors(call: string, a: NDArray, b: NDArray, options: { axis?: number }): [NDArray, NDArray] {
    const { axis = -1 } = known(call, options, "axis");
    const [left, right] = [np.moveaxis(a, axis, -1), np.moveaxis(b, axis, -1)];
    if (left.shape.at(-1) === right.shape.at(-1)) return [left, right];
    throw new RangeError(`${call}: shapes ${showShape(a.shape)} and ${showShape(b.shape)} differ along axis ${axis}`);
  }
  function vecdot(a: NDArray, b: NDArray, options: { axis?: number } = {}): NDArray {
    const [left, right] = vectors("vecdot", a, b, options);
    return conjugate(left)
      .mul(right)
      .sum({ axis: -1, dtype: promote(a.dtype, b.dtype) });
  }

  return {
    /** Sums over the last axis of `a` and the last but one of `b`. */
    dot: product((a, b) => summedOver(a, b, -2)),
    /** Sums over the last axis of both. */
    inner: product((a, b) => summedOver(a, b, -1)),
    /** The matrix of each element of `a` times each of `b`. */
    outer: product((a, b) => own(a).reshape(a.size, 1).mul(own(b).ravel())),
    /** The dot products of vectors along an axis, with `a` conjugated. */
    vecdot: product(vecdot),
    /** `vecdot` of the flattened arrays. */
    vdot: product((a, b) => vecdot(own(a).ravel(), own(b).ravel())),
    /** Sums over a number of axes (2), or over two lists of them. */
    tensordot: product(tensordot),
    /** The cross products of vectors of three. */
    cross: product((a, b, options: { axis?: number } = {}) => {
      const [left, right] = vectors("cross", a, b, options);
      if (left.shape.at(-1) !== 3) throw new RangeError(`cross takes vectors of 3, not of ${left.shape.at(-1)}`);
      const term = (i: number, j: number): NDArray => left.slice("...", i % 3).mul(right.slice("...", j % 3));
      return np.stack(
        [0, 1, 2].map((i) => term(i + 1, i + 2).sub(term(i + 2, i + 1))),
        { axis: options.axis ?? -1 },
      );
    }),
    /** The Kronecker product. */
    kron: product((a, b) => {
      const longer = own(a).ndim > own(b).ndim ? a : b;
      const pairs = axesOf(longer.shape).map(
        (axis) => [a, b].map(({ shape }) => shape.at(axis - longer.ndim) ?? 1) as [number, number],
      );
      const blocks = a
        .reshape(pairs.flatMap(([length]) => [length, 1]))
        .mul(b.reshape(pairs.flatMap(([, length]) => [1, length])));
      return blocks.reshape(pairs.map(([outer, inner]) => outer * inner));
    }),
    /** Einstein's summation, such as `"bij,bjk->bik"`. It multiplies two arrays at a time, the smallest result first. */
    einsum: <const List extends readonly NDArray[]>(subscripts: string, ...arrays: List): NDArray<Joined<List>> =>
      typed(einsum(subscripts, arrays.map(own))),
  };
}
