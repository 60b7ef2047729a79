/** The operations on one array that are both methods and functions of `np`, each with the options that it takes. */

import { requireDType } from "./dtype.ts";
import type { View } from "./graph.ts";
import * as reduce from "./ops/reduce.ts";
import { cumprod, cumsum, type ScanOptions } from "./ops/scan.ts";
import { argsort, type SortOptions, sort } from "./ops/sort.ts";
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
  var: taking<reduce.SpreadOptions>("var", reduce.variance, ...AXES, "ddof"),
  std: taking<reduce.SpreadOptions>("std", reduce.std, ...AXES, "ddof"),
  cumsum: taking<ScanOptions>("cumsum", cumsum, "axis", "dtype"),
  cumprod: taking<ScanOptions>("cumprod", cumprod, "axis", "dtype"),
  sort: taking<SortOptions>("sort", sort, "axis"),
  argsort: taking<SortOptions>("argsort", argsort, "axis"),
};
