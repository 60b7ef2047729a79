/** `np`'s element-wise functions, reductions, scans and sorts. */
import { ALONG_AXES } from "../along-axes.ts";
import type { DType } from "../dtype.ts";
import type { View } from "../graph.ts";
import type { ArrayOrScalar, Bridge, NDArray, WithType } from "../ndarray.ts";
import { BINARY, clip, type FunctionName, round, UNARY, where } from "../ops/elementwise.ts";
import type { ReduceOptions, SpreadOptions } from "../ops/reduce.ts";
import type { SortOptions } from "../ops/sort.ts";
import { known, whole } from "../options.ts";
import type { Common, Inexact, Numeric, Promote, Quotient, Real, Total, TypeOf } from "../types.ts";

/** The type that each function gives for operands of the common type `D`. Functions that are not named give floats. */
type Gives<Name, D extends DType> = Name extends
  | `is${string}`
  | `logical${string}`
  | "equal"
  | "notEqual"
  | "less"
  | "lessEqual"
  | "greater"
  | "greaterEqual"
  | "any"
  | "all"
  ? "bool"
  : Name extends
        | "negative"
        | "sign"
        | "floor"
        | "ceil"
        | "trunc"
        | "round"
        | "invert"
        | "add"
        | "subtract"
        | "multiply"
        | "maximum"
        | "minimum"
        | `bitwise${string}`
        | "min"
        | "max"
    ? D
    : Name extends "square" | "conj" | "floorDivide" | "remainder" | "power" | `${string}Shift`
      ? Numeric<D>
      : Name extends "abs" | "real" | "imag"
        ? Real<D>
        : Name extends "divide" | "mean"
          ? Quotient<D>
          : Name extends "argmin" | "argmax" | "countNonzero"
            ? "int64"
            : Name extends "angle"
              ? Real<Inexact<D>>
              : Inexact<D>;

/** The functions named here convert each array to a float type first, and only then find the common type. */
type Operands<Name, A, B> = [Name, A, B] extends ["arctan2" | "hypot" | "copysign", NDArray, NDArray]
  ? Promote<Inexact<TypeOf<A>>, Inexact<TypeOf<B>>>
  : Common<A, B>;

type Totalling<Options> = <D extends DType, E extends DType = Total<D>>(
  a: NDArray<D>,
  options?: WithType<Options, E>,
) => NDArray<NoInfer<E>>;
type Spread = <D extends DType>(a: NDArray<D>, options?: SpreadOptions) => NDArray<Real<Quotient<D>>>;
type Bounded<D extends DType, Bound> = Bound extends null ? D : Common<{ dtype: D }, Bound>;
type Reduction = "min" | "max" | "argmin" | "argmax" | "any" | "all" | "countNonzero" | "mean";

export type Functions = {
  [Name in keyof typeof UNARY]: <A extends ArrayOrScalar>(a: A) => NDArray<Gives<Name, TypeOf<A>>>;
} & {
  [Name in keyof typeof BINARY]: <A extends ArrayOrScalar, B extends ArrayOrScalar>(
    a: A,
    b: B,
  ) => NDArray<Gives<Name, Operands<Name, A, B>>>;
} & { [Name in Reduction]: <D extends DType>(a: NDArray<D>, options?: ReduceOptions) => NDArray<Gives<Name, D>> } & {
  sum: Totalling<ReduceOptions>;
  prod: Totalling<ReduceOptions>;
  cumsum: Totalling<{ axis?: number }>;
  cumprod: Totalling<{ axis?: number }>;
  var: Spread;
  std: Spread;
  sort<D extends DType>(a: NDArray<D>, options?: SortOptions): NDArray<D>;
  argsort(a: NDArray, options?: SortOptions): NDArray<"int64">;
  where<A extends ArrayOrScalar, B extends ArrayOrScalar>(condition: ArrayOrScalar, a: A, b: B): NDArray<Common<A, B>>;
  clip<D extends DType, Low extends ArrayOrScalar | null, High extends ArrayOrScalar | null>(
    a: NDArray<D>,
    low: Low,
    high: High,
  ): NDArray<Bounded<Bounded<D, Low>, High>>;
  round<A extends ArrayOrScalar>(a: A, decimals: number | { decimals?: number }): NDArray<TypeOf<A>>;
};

export function functions(bridge: Bridge): Functions {
  const elementwise = (table: object, count: number) =>
    Object.keys(table).map((name) => [name, (...given: unknown[]) => bridge.apply(name as FunctionName, count, given)]);
  const alongAxes = Object.entries<(view: View, options?: object) => View>(ALONG_AXES).map(([name, run]) => [
    name,
    (a: unknown, options?: object) => bridge.compute([bridge.view(a)], (view) => run(view, options)),
  ]);
  return {
    ...Object.fromEntries([...elementwise(UNARY, 1), ...elementwise(BINARY, 2), ...alongAxes]),
    where: (condition, a, b) =>
      bridge.compute([bridge.operand(condition), bridge.operand(a), bridge.operand(b)], where),
    clip(a, low, high) {
      const bound = (given: unknown) => (given === null ? null : bridge.operand(given));
      return bridge.compute([bridge.view(a)], (view) => clip(view, bound(low), bound(high)));
    },
    round(a: unknown, given: number | { decimals?: number } = 0) {
      const decimals = typeof given === "number" ? given : (known("round", given, "decimals").decimals ?? 0);
      return bridge.wrap(round(bridge.operand(a), whole("decimals", decimals)));
    },
  };
}
