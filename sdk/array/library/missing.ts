/** `np`'s functions for missing values. */
import { type DType, isInexact } from "../dtype.ts";
import type { NDArray, WithType } from "../ndarray.ts";
import type { ReduceOptions, SpreadOptions } from "../ops/reduce.ts";
import { finite, known } from "../options.ts";
import type { Quotient, Real, Total } from "../types.ts";
import { floatLimits } from "./dtypes.ts";
import { converted, inexact, isComplex, type Kit, refusing, typed } from "./kit.ts";

export function missing({ np, own }: Kit) {
  const replaced = (a: NDArray, value: number): NDArray =>
    isInexact(own(a).dtype) ? np.where(np.isnan(a), value, a) : a;
  const countOf = (a: NDArray, options: ReduceOptions): NDArray => np.logicalNot(np.isnan(a)).sum(options);

  /** Halves are summed in floats, because their count and their sum could overflow. */
  const widened = (a: NDArray): NDArray => (own(a).dtype === "float16" ? a.astype("float32") : inexact(a));
  const narrowed = (result: NDArray, a: NDArray): NDArray =>
    a.dtype === "float16" ? result.astype("float16") : result;

  function mean(a: NDArray, options: ReduceOptions): NDArray {
    return replaced(a, 0)
      .sum(options)
      .div(converted(countOf(a, options), a.dtype));
  }
  function variance(call: string, given: NDArray, options: SpreadOptions): NDArray {
    const { ddof = 0, ...reducing } = known(call, options, "axis", "keepdims", "ddof");
    const a = widened(given);
    const deviations = np.where(np.isnan(a), 0, a.sub(mean(a, { ...reducing, keepdims: true })));
    const squares = deviations.abs().square().sum(reducing);
    const freedom = converted(countOf(a, reducing), squares.dtype).sub(finite("ddof", ddof));
    return np.where(freedom.greater(0), squares.div(freedom), NaN);
  }

  const totalling =
    <Options>(name: "sum" | "prod" | "cumsum" | "cumprod", neutral: number) =>
    <D extends DType, E extends DType = Total<D>>(a: NDArray<D>, options?: WithType<Options, E>): NDArray<NoInfer<E>> =>
      typed(np[name](replaced(a, neutral), options));
  const extreme =
    (name: "min" | "max", neutral: number) =>
    <D extends DType>(a: NDArray<D>, options?: ReduceOptions): NDArray<D> => {
      const found = replaced(a, neutral)[name](options);
      return typed(isInexact(a.dtype) ? np.where(np.isnan(a).all(options), NaN, found) : found);
    };
  const placeOfExtreme =
    (name: "min" | "max", neutral: number) =>
    (a: NDArray, options: ReduceOptions = {}): NDArray<"int64"> => {
      const best = replaced(a, neutral)[name]({
        ...known(`nanarg${name}`, options, "axis", "keepdims"),
        keepdims: true,
      });
      const places = a.equal(best).argmax(options);
      return typed(refusing(places, np.isnan(a).all(options), `nanarg${name}: a slice holds only NaN`));
    };

  return {
    /** `sum` without the NaNs. */
    nansum: totalling<ReduceOptions>("sum", 0),
    /** `prod` without the NaNs. */
    nanprod: totalling<ReduceOptions>("prod", 1),
    /** `cumsum` with NaN as 0. */
    nancumsum: totalling<{ axis?: number }>("cumsum", 0),
    /** `cumprod` with NaN as 1. */
    nancumprod: totalling<{ axis?: number }>("cumprod", 1),
    /** `min` without the NaNs. */
    nanmin: extreme("min", Infinity),
    /** `max` without the NaNs. */
    nanmax: extreme("max", -Infinity),
    /** `argmin` without the NaNs. */
    nanargmin: placeOfExtreme("min", Infinity),
    /** `argmax` without the NaNs. */
    nanargmax: placeOfExtreme("max", -Infinity),
    /** `mean` without the NaNs. */
    nanmean: <D extends DType>(a: NDArray<D>, options: ReduceOptions = {}): NDArray<Quotient<D>> =>
      typed(narrowed(mean(widened(a), known("nanmean", options, "axis", "keepdims")), a)),
    /** `var` without the NaNs. */
    nanvar: <D extends DType>(a: NDArray<D>, options: SpreadOptions = {}): NDArray<Real<Quotient<D>>> =>
      typed(narrowed(variance("nanvar", a, options), a)),
    /** `std` without the NaNs. */
    nanstd: <D extends DType>(a: NDArray<D>, options: SpreadOptions = {}): NDArray<Real<Quotient<D>>> =>
      typed(narrowed(variance("nanstd", a, options).sqrt(), a)),
    /** Replaces NaN by 0, and infinities by the type's limits, or each by the value given. */
    nanToNum<D extends DType>(
      a: NDArray<D>,
      options: { nan?: number; posinf?: number; neginf?: number } = {},
    ): NDArray<D> {
      known("nanToNum", options, "nan", "posinf", "neginf");
      if (!isInexact(own(a).dtype)) return a.copy();
      const { max } = floatLimits(a.dtype);
      const { nan = 0, posinf = max, neginf = -max } = options;
      const mended = (part: NDArray): NDArray =>
        np.where(part.equal(Infinity), posinf, np.where(part.equal(-Infinity), neginf, replaced(part, nan)));
      return typed(
        isComplex(a)
          ? mended(np.imag(a))
              .mul({ re: 0, im: 1 })
              .add(mended(np.real(a)))
          : mended(a),
      );
    },
  };
}
