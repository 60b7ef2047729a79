/** `np`'s element-wise functions, reductions, scans and sorts. */
import { ALONG_AXES, type SortOptions, type SpreadOptions } from "../along-axes.ts";
import type { DType } from "../dtype.ts";
import type { View } from "../graph.ts";
import type { ArrayOrScalar, Bridge, Decimals, NDArray, WithType } from "../ndarray.ts";
import { type Binary, CALLS, type Gives, type Operands, type Unary, where } from "../ops/elementwise.ts";
import type { ReduceOptions } from "../ops/reduce.ts";
import type { Bounded, Common, Quotient, Real, Total, TypeOf } from "../types.ts";

type Totalling<Options> = <D extends DType, E extends DType = Total<D>>(
  a: NDArray<D>,
  options?: WithType<Options, E>,
) => NDArray<NoInfer<E>>;
type Spread = <D extends DType>(a: NDArray<D>, options?: SpreadOptions) => NDArray<Real<Quotient<D>>>;
type Reduction = "min" | "max" | "argmin" | "argmax" | "any" | "all" | "countNonzero" | "mean";

export type Functions = {
  [Name in keyof Unary]: <A extends ArrayOrScalar>(a: A) => NDArray<Gives<Name, TypeOf<A>>>;
} & {
  [Name in keyof Binary]: <A extends ArrayOrScalar, B extends ArrayOrScalar>(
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
  clip<D extends DType, Low extends ArrayOrScalar | null = null, High extends ArrayOrScalar | null = null>(
    a: NDArray<D>,
    low?: Low,
    high?: High,
  ): NDArray<Bounded<Bounded<D, Low>, High>>;
  round<A extends ArrayOrScalar>(a: A, decimals?: Decimals): NDArray<TypeOf<A>>;
};

export function functions(bridge: Bridge): Functions {
  const elementwise = CALLS.map(({ call, name, count }) => [
    call,
    (...given: unknown[]) => bridge.apply(name, count, given),
  ]);
  const alongAxes = Object.entries<(view: View, options?: object) => View>(ALONG_AXES).map(([name, run]) => [
    name,
    (a: unknown, options?: object) => bridge.compute([bridge.view(a)], (view) => run(view, options)),
  ]);
  return {
    ...Object.fromEntries([...elementwise, ...alongAxes]),
    where: (condition, a, b) =>
      bridge.compute([bridge.operand(condition), bridge.operand(a), bridge.operand(b)], where),
    clip: (a, low, high) => bridge.own(a).clip(low, high),
    round: (a, decimals) => bridge.round(a, decimals),
  };
}
