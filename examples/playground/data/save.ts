/** A buffer as a CSV or .npy file. */
import { npyHead, pythonTuple, type Scalar } from "../../../sdk/data/index.ts";
import { inSlices } from "../../frame/slices.ts";
import type { Column, Table } from "./table.ts";

/** Every cell is a number or a name from C, so none needs quotes. */
export async function writeCsv(table: Table, signal: AbortSignal): Promise<Blob> {
  const LINES_IN_PART = 2 ** 16;
  const parts: Blob[] = [];
  let lines = [`${table.columns.map(({ name }) => name).join()}\n`];
  await inSlices(table.length, signal, (row) => {
    if (lines.push(`${table.columns.map((column) => table.text(row, column)).join()}\n`) < LINES_IN_PART) return;
    parts.push(new Blob([lines.join("")]));
    lines = [];
  });
  return new Blob([...parts, lines.join("")], { type: "text/csv" });
}

const codeOf = ({ kind, bytes }: Scalar) => `'${bytes === 1 ? "|" : "<"}${kind}${bytes}'`;

/** Padding is left out. A struct becomes a structured array with a field for each member. */
export function writeNpy(table: Table): Blob {
  const { layout, columns, length, bytes } = table;
  const fields = layout.members.map(
    ({ name, scalar, columns }) =>
      `('${name}', ${codeOf(scalar)}${columns.length > 1 ? `, ${pythonTuple([columns.length])}` : ""})`,
  );
  const descr = layout.isStruct ? `[${fields.join(", ")}]` : codeOf((columns[0] as Column).scalar);
  const grid = table.shape.length > 0 ? table.shape.toReversed() : [length];
  const shape = layout.isStruct || columns.length === 1 ? grid : [...grid, columns.length];
  const head = npyHead(descr, shape);

  const kept = columns.flatMap(({ offset, scalar }) => Array.from({ length: scalar.bytes }, (_, i) => offset + i));
  if (kept.length === layout.bytes && kept.every((offset, i) => offset === i)) return new Blob([head, bytes]);
  const packed = new Uint8Array(length * kept.length);
  for (let row = 0, to = 0; row < length; row++) {
    for (const offset of kept) packed[to++] = bytes[row * layout.bytes + offset] as number;
  }
  return new Blob([head, packed]);
}
