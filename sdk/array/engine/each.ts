/** Runs a statement for each element of an expression. */
import { cType, type DType } from "../dtype.ts";
import source from "../kernels/each.cl";
import { type Bytes, ceilDivide, type Device, define, type Expression, type Macros } from "./device.ts";
import { storeMacro } from "./expression.ts";

/** The elements that one work-item takes. A GPU needs several loads in flight, and a CPU a loop to vectorize. */
const ITEMS = { gpu: 4, cpu: 8192 };

/** `macros` define `OUT`, the type that `out` points at, and `WRITE(i, value)`. */
export async function forEachElement(
  device: Device,
  expression: Expression,
  dtype: DType,
  count: number,
  out: Bytes,
  macros: Macros,
): Promise<void> {
  const items = ITEMS[device.style];
  const { each } = await device.kernels<"each">(
    expression.source + define({ T: cType(dtype), ITEMS: items, ...macros }) + source,
  );
  device.launch(
    each,
    ceilDivide(count, items),
    device.style === "cpu" ? 1 : device.group,
    out,
    count,
    ...expression.values,
  );
}

/** Writes element `i` to `out[at]`. */
export function store(
  device: Device,
  expression: Expression,
  dtype: DType,
  count: number,
  out: Bytes,
  at = "i",
): Promise<void> {
  const macros = { ...storeMacro(dtype), "WRITE(i, value)": `STORE(out, ${at}, value)` };
  return forEachElement(device, expression, dtype, count, out, macros);
}
