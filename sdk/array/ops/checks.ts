/** Errors that depend on an array's values, and so are found only when it is computed. */
import { isInteger, kindOf } from "../dtype.ts";
import { dense, dtypeOf, task, type View } from "../graph.ts";
import { sizeOf } from "../layout.ts";
import { commonType, isView, type Operand } from "./cast.ts";
import { apply } from "./elementwise.ts";
import { min } from "./reduce.ts";

/** The same values, which nothing uses before `verify` has passed the first value of each witness. It costs a wait. */
export function checked(view: View, witnesses: View[], verify: (...values: (number | bigint)[]) => void): View {
  const nodes = witnesses.map(dense);
  return task(dtypeOf(view), view.shape, {
    tables: [dense(view), ...nodes],
    updates: true,
    run: async ({ firstValue }) => verify(...(await Promise.all(nodes.map(firstValue)))),
  });
}

function refuseNegative(exponent: number | bigint): void {
  if (exponent < 0)
    throw new RangeError(`power: integers cannot be raised to the power ${exponent}; convert them to floats first`);
}

export function power(base: Operand, exponent: Operand): View {
  if (!isInteger(commonType([base, exponent]))) return apply("power", base, exponent);
  if (!isView(exponent)) refuseNegative(Number(exponent));
  const mayBeNegative = isView(exponent) && kindOf(dtypeOf(exponent)) === "i" && sizeOf(exponent.shape) > 0;
  return apply("power", base, mayBeNegative ? checked(exponent, [min(exponent)], refuseNegative) : exponent);
}
