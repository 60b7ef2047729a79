/** `np`'s functions for differences and interpolation. */
import { type DType, isScalar, realOf } from "../dtype.ts";
import { type Shape, sameShape, showShape, toAxis } from "../layout.ts";
import type { NDArray } from "../ndarray.ts";
import { known, whole } from "../options.ts";
import type { Promote, Quotient } from "../types.ts";
import { type ArrayOrList, along, axesIn, converted, inexact, type Kit, requireRank, toArray, typed } from "./kit.ts";

/** The distance between neighbours, or the coordinate of each place. */
type Spacing = number | NDArray;
type Gradient<D extends DType> = NDArray<Quotient<D>>;

export interface GradientOptions {
  /** One for all axes, or a list with one for each. */
  spacing?: Spacing | readonly Spacing[];
  edgeOrder?: 1 | 2;
}

export function calculus(kit: Kit) {
  const { np, own } = kit;

  function difference(a: NDArray, axis: number): NDArray {
    const [earlier, later] = [along(a, axis, ":-1"), along(a, axis, "1:")];
    return a.dtype === "bool" ? np.notEqual(later, earlier) : later.sub(earlier);
  }

  /** The distances between neighbours along an axis, in a shape that broadcasts with their differences. */
  function stepsOf(call: string, spacing: Spacing, a: NDArray, axis: number): NDArray {
    const length = a.shape[axis] as number;
    const shape = a.shape.map((_, at) => (at === axis ? Math.max(0, length - 1) : 1));
    if (typeof spacing === "number") return np.full(shape, spacing, { dtype: realOf(a.dtype) });
    if (sameShape(own(spacing).shape, a.shape)) return difference(inexact(spacing), axis);
    if (sameShape(spacing.shape, [length])) return difference(inexact(spacing), 0).reshape(shape);
    throw new RangeError(`${call}: coordinates of shape ${showShape(spacing.shape)} do not fit an axis of ${length}`);
  }

  function derivative(a: NDArray, axis: number, spacing: Spacing, edgeOrder: number): NDArray {
    if ((a.shape[axis] as number) <= edgeOrder) {
      throw new RangeError(`gradient needs ${edgeOrder + 1} places along axis ${axis} of shape ${showShape(a.shape)}`);
    }
    const steps = converted(stepsOf("gradient", spacing, a, axis), realOf(a.dtype));
    const slopes = difference(a, axis).div(steps);
    const part = (range: string): [NDArray, NDArray] => [along(slopes, axis, range), along(steps, axis, range)];
    /** The parabola through three points has the slope of one interval, and bends towards or away from the other's. */
    function bent(nearRange: string, farRange: string, direction: 1 | -1): NDArray {
      const [[near, nearStep], [far, farStep]] = [part(nearRange), part(farRange)];
      return near.add(far.sub(near).mul(nearStep.div(nearStep.add(farStep)).mul(direction)));
    }
    const inner =
      typeof spacing === "number"
        ? along(a, axis, "2:")
            .sub(along(a, axis, ":-2"))
            .div(2 * spacing)
        : bent(":-1", "1:", 1);
    const first = edgeOrder === 1 ? along(slopes, axis, ":1") : bent(":1", "1:2", -1);
    const last = edgeOrder === 1 ? along(slopes, axis, "-1:") : bent("-1:", "-2:-1", -1);
    return np.concatenate([first, inner, last], { axis });
  }

  function gradient<D extends DType>(a: NDArray<D>, options: GradientOptions & { axis: number }): Gradient<D>;
  function gradient<D extends DType>(a: NDArray<D>, options: GradientOptions & { axis: Shape }): Gradient<D>[];
  function gradient<D extends DType>(a: NDArray<D>, options?: GradientOptions): Gradient<D> | Gradient<D>[];
  function gradient(a: NDArray, options: GradientOptions & { axis?: number | Shape } = {}): NDArray | NDArray[] {
    const { spacing = 1, axis, edgeOrder = 1 } = known("gradient", options, "spacing", "axis", "edgeOrder");
    if (edgeOrder !== 1 && edgeOrder !== 2) throw new RangeError(`edgeOrder must be 1 or 2, not ${edgeOrder}`);
    const axes = axesIn(own(a), axis);
    const spacings: Spacing[] = Array.isArray(spacing) ? spacing : axes.map(() => spacing);
    if (spacings.length !== axes.length)
      throw new RangeError(`gradient: ${spacings.length} spacings do not match ${axes.length} axes`);
    const results = axes.map((each, index) => derivative(inexact(a), each, spacings[index] as Spacing, edgeOrder));
    return results.length === 1 && !Array.isArray(axis) ? (results[0] as NDArray) : results;
  }

  return {
    /** The differences between neighbours, taken `n` times. */
    diff<D extends DType>(
      a: NDArray<D>,
      options: { n?: number; axis?: number; prepend?: NDArray<D> | number; append?: NDArray<D> | number } = {},
    ): NDArray<D> {
      const { n = 1, axis: given = -1, prepend, append } = known("diff", options, "n", "axis", "prepend", "append");
      const axis = toAxis(given, own(a).shape);
      if (whole("n", n, 0) === 0) return a.copy();
      const parts = [prepend, a, append]
        .filter((part) => part !== undefined)
        .map((part): NDArray => (isScalar(part) ? np.full(a.shape.with(axis, 1), part, { dtype: a.dtype }) : part));
      let result: NDArray = parts.length > 1 ? np.concatenate(parts, { axis }) : a;
      for (let order = 0; order < n && result.shape[axis] !== 0; order++) result = difference(result, axis);
      return typed(result === a ? a.copy() : result);
    },
    /** Central differences. It gives one array for one axis, and otherwise a list. A spacing is a number or coordinates. */
    gradient,
    /** The integral by the trapezoidal rule, over the coordinates `x` or steps of `dx`. */
    trapezoid<D extends DType>(
      y: NDArray<D>,
      options: { x?: NDArray; dx?: number; axis?: number } = {},
    ): NDArray<Quotient<D>> {
      const { x, dx = 1, axis: given = -1 } = known("trapezoid", options, "x", "dx", "axis");
      const values = inexact(own(y));
      const axis = toAxis(given, y.shape);
      const steps = converted(stepsOf("trapezoid", x ?? dx, values, axis), realOf(values.dtype));
      return typed(
        along(values, axis, ":-1")
          .add(along(values, axis, "1:"))
          .mul(steps)
          .sum({ axis })
          .div(2),
      );
    },
    /** Interpolates linearly between the points `xp`, `fp`, where `xp` rises. */
    interp<D extends DType = "float64", E extends DType = D>(
      x: NDArray<D> | ArrayOrList,
      xp: ArrayOrList,
      fp: NDArray<E> | ArrayOrList,
      options: { left?: number; right?: number } = {},
    ): NDArray<Promote<Quotient<D>, Quotient<E>>> {
      const { left, right } = known("interp", options, "left", "right");
      const at = inexact(toArray(kit, x, kit.bridge.engine.floats));
      const knots = inexact(requireRank("interp", toArray(kit, xp, at.dtype), 1));
      const values = inexact(requireRank("interp", toArray(kit, fp, at.dtype), 1));
      if (knots.size !== values.size || knots.size === 0) {
        throw new RangeError(
          `interp needs as many values as points, and at least one, not ${values.size} and ${knots.size}`,
        );
      }
      const next = np.searchsorted(knots, at, { side: "right" });
      const around = (table: NDArray) =>
        [next.sub(1), next].map((places) => table.take(places, { mode: "clip" })) as [NDArray, NDArray];
      const [[x0, x1], [f0, f1]] = [around(knots), around(values)];
      const line = f1.sub(f0).div(x1.sub(x0)).mul(at.sub(x0)).add(f0);
      const inside = np.where(np.logicalOr(at.equal(x0), np.logicalAnd(f0.equal(f1), at.less(x1))), f0, line);
      const upToEnd = np.where(at.greater(knots.slice(-1)), right ?? values.slice(-1), inside);
      return typed(
        converted(
          np.where(at.less(knots.slice(0)), left ?? values.slice(0), upToEnd),
          np.add(at, values.slice(0)).dtype,
        ),
      );
    },
    /** A polynomial's values. Its coefficients start with that of the highest power. */
    polyval<D extends DType, E extends DType = Quotient<D>>(
      coefficients: NDArray<E> | readonly number[],
      x: NDArray<D>,
    ): NDArray<Promote<D, E>> {
      const terms = requireRank("polyval", toArray(kit, coefficients, inexact(own(x)).dtype), 1);
      let sum: NDArray = np.zeros(x.shape, { dtype: x.dtype });
      for (let index = 0; index < terms.size; index++) sum = sum.mul(x).add(terms.slice(index));
      return typed(sum);
    },
  };
}
