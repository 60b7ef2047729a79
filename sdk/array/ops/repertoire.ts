/** The formulas of the general kernel. Each one makes its build longer, so only the common ones are here. */
import type { DType } from "../dtype.ts";
import type { Repertoire } from "../engine/general.ts";
import { constant, copy, type Formula } from "../graph.ts";
import { cast } from "./cast.ts";
import { codeFor, type FunctionName, where } from "./elementwise.ts";

const NAMES: FunctionName[] = [
  ...(["add", "subtract", "multiply", "divide", "power", "maximum", "minimum", "negative", "abs", "square"] as const),
  ...(["sqrt", "exp", "log", "sin", "cos", "tanh", "floor", "ceil", "round", "sign", "isnan"] as const),
  ...(["equal", "notEqual", "less", "lessEqual", "greater", "greaterEqual"] as const),
];

export const repertoire: Repertoire = (dtype: DType) => {
  const [flag, value] = [constant("bool", true), constant(dtype, 0)];
  const others = [where(flag, value, value), copy(value), cast(flag, dtype)].map(({ node }) => node.recipe as Formula);
  return [...NAMES.map((name) => codeFor(name, dtype)), ...others];
};
