/** Running totals along an axis: the totals of chunks first, then their running totals, then the chunks themselves. */
import { cType, type DType, isInexact } from "../dtype.ts";
import { ceilDivide, define, instantiate } from "../engine/device.ts";
import { type Expression, storeMacro } from "../engine/expression.ts";
import type { Job, Memory } from "../engine/job.ts";
import { dtypeOf, ravel, type View } from "../graph.ts";
import groupScanSource from "../kernels/group-scan.cl";
import scanSource from "../kernels/scan.cl";
import { type Span, spanOf, toAxis } from "../layout.ts";
import { operation } from "../operation.ts";
import { cast } from "./cast.ts";
import { type Monoid, monoidOf, monoidSource, oneOfType, totalType } from "./reduce.ts";

/** The elements that a work-item walks through where no tile is used. Adjacent columns share their cache lines. */
const SERIAL_CHUNK = { row: 4096, column: 128 };
const CPU_COLUMNS = 512;
/** A GPU gives a shorter row than this to one work-item. */
const SHORTEST_TILED = 64;

export interface ScanJob {
  /** Without an expression, the input is the buffer `from`, of the accumulator's type. */
  expression?: Expression;
  from?: Memory;
  out: Memory;
  dtype: DType;
  monoid: Monoid;
  span: Span;
}

export function runScan(job: Job, { expression, from, out, dtype, monoid, span }: ScanJob): void {
  const { device } = job;
  const items = monoid.bytes <= 4 ? 15 : monoid.bytes <= 8 ? 11 : 5;
  const columns = device.style === "cpu" ? CPU_COLUMNS : 1;
  const stored = {
    SOURCE: ", global const ACC* restrict in",
    "LOAD(i)": "in[i]",
    OUT: "ACC",
    "STORE(out, at, value)": "out[at] = value",
  };
  const fused = { SOURCE: "PARAMETERS", "LOAD(i)": "element(i ARGUMENTS)", ...storeMacro(dtype) };
  const kernels = job.kernels<`${"serial" | "tiled"}${"Fused" | "Stored"}`>(
    monoidSource(monoid, expression?.source) +
      define({ ITEMS: items, COLUMNS: columns }) +
      (device.style === "gpu" ? groupScanSource : "") +
      (expression ? instantiate(scanSource, { SERIAL: "serialFused", TILED: "tiledFused", ...fused }) : "") +
      instantiate(scanSource, { SERIAL: "serialStored", TILED: "tiledStored", ...stored }),
  );
  const { outer, inner } = span;

  function scanInto(target: Memory, length: number, source: Memory | undefined): void {
    const tiled = device.style === "gpu" && inner === 1 && length >= SHORTEST_TILED;
    const chunk = tiled ? device.group * items : inner === 1 ? SERIAL_CHUNK.row : SERIAL_CHUNK.column;
    const parts = ceilDivide(length, chunk);
    const chunks = outer * parts * inner;
    const kernel = kernels[`${tiled ? "tiled" : "serial"}${source ? "Stored" : "Fused"}`];
    const local = device.style === "cpu" ? 1 : device.group;
    const batch = device.style === "cpu" ? ceilDivide(SERIAL_CHUNK.row, Math.min(length, chunk) * inner) : 1;
    const walkers = ceilDivide(outer * parts, batch) * ceilDivide(inner, columns);
    const launch = (totals: Memory | null, totalsOnly: boolean): void => {
      const sizes = [chunks, length, inner, parts, chunk, batch];
      const values = source ? [source] : (expression as Expression).values;
      job.launch(kernel, tiled ? chunks * local : walkers, local, target, totals, totalsOnly, ...sizes, ...values);
    };
    let carries: Memory | null = null;
    if (parts > 1) {
      const totals = job.scratch(chunks * monoid.bytes);
      carries = job.scratch(chunks * monoid.bytes);
      launch(totals, true);
      scanInto(carries, parts, totals);
    }
    launch(carries, false);
  }
  scanInto(out, span.length, from);
}

const running = operation("scan", (job, { monoid, span }: Pick<ScanJob, "monoid" | "span">) => {
  const [out] = job.outputs as [Memory];
  runScan(job, { expression: job.expression(0), out, dtype: out.dtype, monoid, span });
});

/** Without an axis, the array is flattened. */
export function scan(view: View, monoid: Monoid, axis: number | undefined): View {
  const input = axis === undefined ? ravel(view) : view;
  const span = spanOf(input.shape, toAxis(axis ?? 0, input.shape));
  return running({ monoid, span }, { inputs: [input], outputs: [{ dtype: dtypeOf(view), shape: input.shape }] })[0];
}

export interface ScanOptions {
  axis?: number;
  dtype?: DType;
}

export function cumsum(view: View, { axis, dtype = totalType(dtypeOf(view)) }: ScanOptions = {}): View {
  // -0 is the float that changes nothing when it is added: 0 would turn a -0 into 0.
  return scan(cast(view, dtype), monoidOf("add", dtype, isInexact(dtype) ? `-(${cType(dtype)})0` : "0"), axis);
}

export function cumprod(view: View, { axis, dtype = totalType(dtypeOf(view)) }: ScanOptions = {}): View {
  return scan(cast(view, dtype), monoidOf("multiply", dtype, oneOfType(dtype)), axis);
}
