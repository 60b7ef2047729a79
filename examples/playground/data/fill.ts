/** Fills a table with values, and compares one with them. */

import { formatValue, parseNumber, type Scalar, type Value } from "../../../sdk/data/index.ts";
import { formatCount } from "../../frame/dom.ts";
import { inSlices } from "../../frame/slices.ts";
import type { Column, Member, Table } from "./table.ts";
import type { Values } from "./values.ts";

export interface Comparison {
  compared: number;
  wrong: number;
  /** Tells of the first value that is wrong. */
  mismatch?: string;
}

/** Reals differ in their last digits with the device's order of operations. These are percentages. */
const USUAL_TOLERANCES: Record<string, string> = { half: "1%", float: "0.001%", double: "1e-10%" };

/** Returns how many scalars the member has in the whole table. */
function requireRoom(table: Table, member: Member, { count, file }: Values): number {
  const room = table.length * member.columns.length;
  if (count === undefined || (file ? count === room : count <= room)) return room;
  throw new Error(
    `${file?.name ?? "The list"} has ${formatCount(count)} values, and there is room for ${formatCount(room)}.`,
  );
}

function eachScalar(
  member: Member,
  count: number,
  signal: AbortSignal,
  body: (index: number, row: number, column: Column) => void,
) {
  const { columns } = member;
  return inSlices(count, signal, (index) =>
    body(index, Math.floor(index / columns.length), columns[index % columns.length] as Column),
  );
}

/** A list repeats. A file must fit exactly. */
export async function fill(table: Table, member: Member, values: Values, signal: AbortSignal): Promise<void> {
  const room = requireRoom(table, member, values);
  await eachScalar(member, room, signal, (index, row, column) => table.set(row, column, values.at(index)));
}

/** `tolerance` is a distance, or a percentage of the expected value. */
function closeness(scalar: Scalar, tolerance: string): (actual: Value, expected: Value) => boolean {
  const text = tolerance || (USUAL_TOLERANCES[scalar.name] ?? "0");
  const allowed = Number(parseNumber(text.replace(/^±|%$/g, "")));
  if (!(allowed >= 0))
    throw new Error(`The tolerance is a distance such as 0.01, or a share such as 1%, not "${text}".`);
  const isShare = text.endsWith("%");
  return (actual, expected) => {
    if (actual === expected || Object.is(actual, expected)) return true;
    const distance = typeof actual === "bigint" ? Number(actual - BigInt(expected)) : actual - Number(expected);
    return (
      Number.isFinite(distance) && Math.abs(distance) <= allowed * (isShare ? Math.abs(Number(expected)) / 100 : 1)
    );
  };
}

/** A list is compared with the table's start, and a formula or a file with all of it. */
export async function compare(
  table: Table,
  member: Member,
  expected: Values,
  tolerance: string,
  signal: AbortSignal,
): Promise<Comparison> {
  const room = requireRoom(table, member, expected);
  const isClose = closeness(member.scalar, tolerance);
  const result: Comparison = { compared: expected.count ?? room, wrong: 0 };
  await eachScalar(member, result.compared, signal, (index, row, column) => {
    const wanted = expected.at(index);
    if (isClose(table.get(row, column), wanted) || result.wrong++ > 0) return;
    result.mismatch = `${table.placeOf(row, column)} is ${table.text(row, column)}, not ${formatValue(member.scalar, wanted)}.`;
  });
  return result;
}

export function total(comparisons: Comparison[]): Comparison {
  const sum = (key: "compared" | "wrong") => comparisons.reduce((count, it) => count + it[key], 0);
  return {
    compared: sum("compared"),
    wrong: sum("wrong"),
    mismatch: comparisons.find(({ wrong }) => wrong > 0)?.mismatch,
  };
}
