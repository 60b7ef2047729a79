/** Errors that depend on an array's values, and so are found only when it is computed. */
import { isInteger, kindOf } from "../dtype.ts";
import { dense, dtypeOf, type View } from "../graph.ts";
import { sizeOf } from "../layout.ts";
import { operation } from "../operation.ts";
import { commonType, isView, type Operand } from "./cast.ts";
import { apply } from "./elementwise.ts";
import { min } from "./reduce.ts";

type Verify = (...values: (number | bigint)[]) => void;

const check = operation("check", (job) => {
  const witnesses = job.tables.slice(1);
  job.inPage(async (page) => {
    const firsts = await Promise.all(witnesses.map((witness) => page.read(witness, witness.dtype, 1)));
    (page.payload as Verify)(...firsts.map(([value]) => value as number));
  });
});

/** The same values, which nothing uses before `verify` has passed the first value of each witness. It costs a wait. */
export function checked(view: View, witnesses: View[], verify: Verify): View {
  const outputs = [{ dtype: dtypeOf(view), shape: view.shape, from: 0 }] as const;
  return check(null, { tables: [view, ...witnesses].map(dense), outputs, payload: verify })[0];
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
