/** Linear systems, by LU decomposition with partial pivoting. */
import { cType, isInexact, kindOf, promote, realOf } from "../dtype.ts";
import { define } from "../engine/device.ts";
import type { Memory } from "../engine/job.ts";
import { dense, dtypeOf, reshape, type View } from "../graph.ts";
import luSource from "../kernels/lu.cl";
import { broadcastShapes, broadcastTo, type Shape, showShape, sizeOf, slice } from "../layout.ts";
import { operation } from "../operation.ts";
import { concatenate } from "./assemble.ts";
import { cast } from "./cast.ts";
import { checked } from "./checks.ts";
import { apply, codeFor, onNames } from "./elementwise.ts";
import { any } from "./reduce.ts";

const MOST_LANES = 128;

const eliminate = operation("eliminate", (job, shape: Shape) => {
  const { device } = job;
  const [out] = job.outputs as [Memory];
  const { dtype } = out;
  const [n, width] = shape.slice(-2) as [number, number];
  const batches = sizeOf(shape.slice(0, -2));
  const isCpu = device.style === "cpu";
  const searchers = isCpu ? 1 : Math.min(device.group, MOST_LANES);
  const product = codeFor("multiply", dtype);
  const macros = {
    T: cType(dtype),
    R: cType(realOf(dtype)),
    SEARCHERS: searchers,
    "SIZE(a)": kindOf(dtype) === "c" ? "(fabs(a.x) + fabs(a.y))" : "fabs(a)",
    "MULTIPLY(a, b)": onNames(product),
    "DIVIDE(a, b)": onNames(codeFor("divide", dtype)),
  };
  const kernels = job.kernels<"pivot" | "eliminate" | "substitute">(
    product.library.join("") + define(macros) + luSource,
  );
  const byRows = (name: "eliminate" | "substitute", k: number, rows: number, columns: number): void => {
    const lanes = isCpu ? 1 : Math.min(MOST_LANES, 2 ** Math.floor(Math.log2(columns)));
    job.launch(kernels[name], batches * rows * lanes, isCpu ? 1 : device.group, out, n, width, k, batches, lanes);
  };
  for (let k = 0; k < n - 1; k++) {
    job.launch(kernels.pivot, batches * searchers, searchers, out, n, width, k);
    byRows("eliminate", k, n - k - 1, width - k - 1);
  }
  for (let k = n - 1; k > 0; k--) byRows("substitute", k, k, width - n);
});

export function solve(a: View, b: View): View {
  const n = a.shape.at(-1) ?? 0;
  const right = b.shape.length === 1 ? slice(b, [":", null]) : b;
  const call = `solve of ${showShape(a.shape)} and ${showShape(b.shape)}`;
  if (a.shape.at(-2) !== n || right.shape.at(-2) !== n)
    throw new RangeError(`${call}: the first must be square, and the second have as many rows`);
  if (dtypeOf(a) === "float16" || dtypeOf(b) === "float16") throw new TypeError("solve is not defined for float16");
  const dtype = [a, b].map((view) => (isInexact(dtypeOf(view)) ? dtypeOf(view) : "float64")).reduce(promote);
  const batch = broadcastShapes(call, [a.shape.slice(0, -2), right.shape.slice(0, -2)]);
  const system = concatenate(
    [a, right].map((view) => cast(broadcastTo(view, [...batch, ...view.shape.slice(-2)]), dtype)),
    -1,
  );
  const [factored] = eliminate(system.shape, {
    tables: [dense(system)],
    outputs: [{ dtype, shape: system.shape, from: 0 }],
  });
  const width = system.shape.at(-1) as number;
  const pivots = slice(reshape(factored, [...batch, n * width]), ["...", { step: width + 1 }, null]);
  const solution = apply("divide", slice(factored, ["...", { start: n }]), pivots);
  const verified = checked(solution, [any(apply("equal", pivots, 0))], (singular) => {
    if (singular) throw new RangeError(`${call}: the matrix is singular`);
  });
  return b.shape.length === 1 ? slice(verified, ["...", 0]) : verified;
}
