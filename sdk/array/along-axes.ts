/** The operations on one array that are both methods and functions of `np`, each with the options that it takes. */

import { requireDType } from "./dtype.ts";
import { ravel, type View } from "./graph.ts";
import { sliceAxis, toAxis } from "./layout.ts";
import { apply } from "./ops/elementwise.ts";
import * as reduce from "./ops/reduce.ts";
import { cumprod, cumsum, type ScanOptions } from "./ops/scan.ts";
import { type SortOptions as Ascending, argsort, sort } from "./ops/sort.ts";
import { finite, known } from "./options.ts";

function taking<Options extends object>(
  name: string,
  run: (view: View, options: Options) => View,
  ...names: (keyof Options & string)[]
) {
  return (view: View, options = {} as Options): View => {
    const { dtype, ddof } = known(name, options, ...names) as { dtype?: unknown; ddof?: unknown };
    if (dtype !== undefined) requireDType(dtype);
    if (ddof !== undefined) finite("ddof", ddof);
    return run(view, options);
  };
}

const AXES = ["axis", "keepdims"] as const;

/** `correction` is the Array API's name for `ddof`. */
export type SpreadOptions = reduce.SpreadOptions & { correction?: number };
/** Every sort is stable, whatever `stable` says. */
export type SortOptions = Ascending & { descending?: boolean; stable?: boolean };

function spreading(name: string, run: typeof reduce.std) {
  const corrected = (view: View, { correction = 0, ddof = finite("correction", correction), ...rest }: SpreadOptions) =>
    run(view, { ...rest, ddof });
  return taking(name, corrected, ...AXES, "ddof", "correction");
}

/** To descend, it sorts the reversed axis and reverses the result, which keeps equal elements in their order. */
function sorting(name: string, run: typeof sort, restore: (result: View, length: number) => View) {
  function directed(view: View, { axis = -1, descending }: SortOptions): View {
    if (!descending) return run(view, { axis });
    const source = axis === null ? ravel(view) : view;
    const along = toAxis(axis ?? 0, source.shape);
    const result = run(sliceAxis(source, along, "::-1"), { axis: along });
    return restore(sliceAxis(result, along, "::-1"), source.shape[along] as number);
  }
  return taking(name, directed, "axis", "descending", "stable");
}

export const ALONG_AXES = {
  sum: taking<reduce.TotalOptions>("sum", reduce.sum, ...AXES, "dtype"),
  prod: taking<reduce.TotalOptions>("prod", reduce.prod, ...AXES, "dtype"),
  min: taking<reduce.ReduceOptions>("min", reduce.min, ...AXES),
  max: taking<reduce.ReduceOptions>("max", reduce.max, ...AXES),
  argmin: taking<reduce.ReduceOptions>("argmin", reduce.argmin, ...AXES),
  argmax: taking<reduce.ReduceOptions>("argmax", reduce.argmax, ...AXES),
  any: taking<reduce.ReduceOptions>("any", reduce.any, ...AXES),
  all: taking<reduce.ReduceOptions>("all", reduce.all, ...AXES),
  countNonzero: taking<reduce.ReduceOptions>("countNonzero", reduce.countNonzero, ...AXES),
  mean: taking<reduce.ReduceOptions>("mean", reduce.mean, ...AXES),
  var: spreading("var", reduce.variance),
  std: spreading("std", reduce.std),
  cumsum: taking<ScanOptions>("cumsum", cumsum, "axis", "dtype"),
  cumprod: taking<ScanOptions>("cumprod", cumprod, "axis", "dtype"),
  sort: sorting("sort", sort, (sorted) => sorted),
  argsort: sorting("argsort", argsort, (places, length) => apply("subtract", length - 1, places)),
};
