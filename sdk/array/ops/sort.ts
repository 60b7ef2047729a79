/** Stable sorting along an axis, and searching what is sorted. */
import { bytesOf, cType, type DType, kindOf } from "../dtype.ts";
import { type Bytes, ceilDivide, type Device, define, instantiate } from "../engine/device.ts";
import { constant, dense, dtypeOf, formula, type Job, type Node, ravel, task, type View } from "../graph.ts";
import groupScanSource from "../kernels/group-scan.cl";
import searchSource from "../kernels/search.cl";
import sortSource from "../kernels/sort.cl";
import { moveAxis, showShape } from "../layout.ts";
import { oneOf } from "../options.ts";
import { cast, commonType, type Operand } from "./cast.ts";
import { requireOrdered } from "./elementwise.ts";
import { monoidOf, monoidSource } from "./reduce.ts";
import { runScan } from "./scan.ts";

const DIGITS = 256;
/** Up to this length, comparing all pairs of a row is less work than the passes of a radix sort. */
const LONGEST_RANKED = { cpu: 64, gpu: 512 };
const CPU_TILE = 65536;
/** What `move` in sort.cl takes of local memory beside its tile. */
const GPU_OVERHEAD_BYTES = 12 * 1024;
const BITS: Record<number, string> = { 1: "uchar", 2: "ushort", 4: "uint", 8: "ulong" };
const INFINITY_BITS: Record<number, string> = { 2: "0x7C00", 4: "0x7F800000u", 8: "0x7FF0000000000000ul" };

/** On a GPU each work-item takes an odd number of elements, so that their runs start in different memory banks. */
function tileSize({ style, group, gpu }: Device, elementBytes: number): number {
  if (style === "cpu") return CPU_TILE;
  const fitting = Math.floor((gpu.device.localMemoryBytes - GPU_OVERHEAD_BYTES) / elementBytes / group);
  return group * Math.max(1, (Math.min(fitting, 15) - 1) | 1);
}

/** `job.out` gets the indices if `withIndices`, and otherwise the values. */
async function sortRows(job: Job, input: Node, length: number, withIndices: boolean): Promise<void> {
  const { device } = job;
  const { size, dtype } = input;
  const bytes = bytesOf(dtype);
  const tile = tileSize(device, bytes + (withIndices ? 4 : 0));
  const monoid = monoidOf("add", "int32", "0");
  const { rank, tally, move } = await device.kernels<"rank" | "tally" | "move">(
    define({ T: BITS[bytes] as string, TILE: tile, INDICES: Number(withIndices) }) +
      define(
        kindOf(dtype) === "f"
          ? { INFINITY_BITS: INFINITY_BITS[bytes] as string }
          : { SIGNED: Number(kindOf(dtype) === "i") },
      ) +
      (device.style === "gpu" ? monoidSource(monoid) + groupScanSource : "") +
      sortSource,
  );
  // The passes alternate between two buffers, and the last one writes to the first of them.
  const values = [withIndices ? job.scratch(size * bytes) : job.out];
  const indices = [withIndices ? job.out : null];
  if (length <= LONGEST_RANKED[device.style]) {
    return device.launch(
      rank,
      size,
      device.group,
      job.table(input),
      values[0] as Bytes,
      indices[0] ?? null,
      size,
      length,
    );
  }
  values.push(job.scratch(size * bytes));
  indices.push(withIndices ? job.scratch(size * 4) : null);
  const tiles = ceilDivide(length, tile);
  const groups = (size / length) * tiles;
  const local = device.style === "cpu" ? 1 : device.group;
  const [counts, ends] = [job.scratch(groups * DIGITS * 4), job.scratch(groups * DIGITS * 4)];
  const span = { outer: 1, length: groups * DIGITS, inner: 1 };
  let [from, fromIndices]: [Bytes, Bytes | null] = [job.table(input), null];
  for (let pass = 0; pass < bytes; pass++) {
    const side = (bytes - 1 - pass) % 2;
    const [to, toIndices] = [values[side] as Bytes, indices[side] ?? null];
    device.launch(tally, groups * local, local, from, length, tiles, pass * 8, counts);
    await runScan(job, { from: counts, out: ends, dtype: "int32", monoid, span });
    device.launch(move, groups * local, local, from, length, tiles, pass * 8, ends, to, fromIndices, toIndices);
    [from, fromIndices] = [to, toIndices];
  }
}

export interface SortOptions {
  /** The last by default. `null` sorts the flattened array. */
  axis?: number | null;
}

function sorted(call: string, view: View, { axis = -1 }: SortOptions, dtype: DType, withIndices: boolean): View {
  requireOrdered(call, view);
  const rows = axis === null ? ravel(view) : moveAxis(view, axis, -1);
  const input = dense(rows);
  const length = rows.shape.at(-1) as number;
  const result = task(dtype, rows.shape, { tables: [input], run: (job) => sortRows(job, input, length, withIndices) });
  return moveAxis(result, -1, axis ?? 0);
}

export const sort = (view: View, options: SortOptions = {}): View =>
  sorted("sort", view, options, dtypeOf(view), false);
export const sortingOrder = (view: View, options: SortOptions = {}): View =>
  sorted("argsort", view, options, "int32", true);
export const argsort = (view: View, options: SortOptions = {}): View => cast(sortingOrder(view, options), "int64");

export type Side = "left" | "right";

/** Where each value would go in `table`, as int32. */
export function search(table: View, values: Operand, side: Side): View {
  if (table.shape.length !== 1)
    throw new RangeError(`searchsorted takes one sorted row, not shape ${showShape(table.shape)}`);
  const common = commonType([table, values]);
  const dtype = common === "float16" ? "float32" : common;
  const [wanted, sortedValues] = [cast(cast(values, common), dtype), dense(cast(table, dtype))];
  const T = cType(requireOrdered("searchsorted", wanted));
  const code = `search_${T}($0, $1, ${oneOf("side", side, ["left", "right"]) === "right"}, $2)`;
  return formula("int32", wanted.shape, code, [wanted, constant("int32", sortedValues.size)], {
    tables: [sortedValues],
    library: [instantiate(searchSource, { T, "NAME(f)": `f##_${T}` })],
  });
}
