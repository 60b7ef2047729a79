/** Tables as text. */
import Papa from "papaparse";
import { inSlices } from "../../frame/slices.ts";
import type { Dataset } from "./dataset.ts";
import { parseNumber, type Value } from "./scalars.ts";
import type { Table } from "./table.ts";

interface Line {
  number: number;
  cells: string[];
}

const DECIMAL_COMMA = /^[-+−]?\d+,\d+(e[-+]?\d+)?$/i;
/** Some countries write 1234 in this way. */
const MAYBE_GROUPED = /^[-+−]?[1-9]\d{0,2}[.,]\d{3}$/;

function linesOf(text: string): { lines: Line[]; delimiter: string } {
  // Where semicolons or tabs part the cells, commas may be within them.
  const unquoted = text.slice(0, 2 ** 16).replace(/"[^"]*"|^#.*/gm, "");
  const sample = unquoted.match(/.*\d.*/g) ?? [];
  const partsMost = (mark: string) => sample.filter((line) => line.includes(mark)).length > sample.length / 2;
  const delimiter = ["\t", ";"].find(partsMost) ?? ",";
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, "\n"), { delimiter, newline: "\n" });
  if (errors[0]) throw new Error(`line ${(errors[0].row ?? 0) + 1}: ${errors[0].message}.`);
  const lines = data.map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }));
  for (const { cells } of lines) while (cells.at(-1) === "") cells.pop();
  return { lines: lines.filter(({ cells }) => cells.length > 0), delimiter };
}

const looksNumeric = (cell: string) => parseNumber(cell) !== undefined || /^[-+−]?\d[\d.,' \u00a0\u202f]*$/.test(cell);

/** Whether the file writes 1,5 for one and a half. Only a cell that cannot be a thousand with its separator proves it. */
function decimalMarkOf(rows: Line[]): "." | "," | undefined {
  const proves = (mark: RegExp) =>
    rows.some(({ cells }) => cells.some((it) => mark.test(it) && !MAYBE_GROUPED.test(it)));
  if (proves(DECIMAL_COMMA)) return ",";
  return proves(/^[-+−]?\d*\.\d+(e[-+]?\d+)?$/i) ? "." : undefined;
}

/** Lines without a number at the top are titles, names and units. The first of the widest names the columns. */
export function readCsv(text: string): Dataset {
  const { lines, delimiter } = linesOf(text);
  const first = lines.findIndex(({ cells }) => cells.some(looksNumeric));
  const rows = lines.slice(first);
  if (first < 0) throw new Error("it holds no number. Part the cells with commas, semicolons or tabs.");
  const last = rows.at(-1) as Line;
  if (last.cells.some((cell) => /^(grand )?(totals?|sum)\b/i.test(cell))) {
    throw new Error(`line ${last.number} looks like a total, which would be taken for data. Remove that line.`);
  }
  const heading = lines.slice(0, first).sort((a, b) => b.cells.length - a.cells.length)[0]?.cells ?? [];
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), heading.length);
  if (heading.length > 0 && heading.length < width) {
    const { number } = rows.find(({ cells }) => cells.length === width) as Line;
    throw new Error(
      `line ${number} has ${width} cells under ${heading.length} names. Name each column, and write 1.5 rather than 1,5.`,
    );
  }
  const mark = decimalMarkOf(rows);

  function at(row: number, column: number): Value {
    const cell = rows[row]?.cells[column] ?? "";
    if (cell === "") throw new Error("the cell is empty.");
    const isUnclear = cell.includes(",") ? mark !== "," : mark === "," || (mark === undefined && delimiter === ";");
    if (isUnclear && MAYBE_GROUPED.test(cell)) {
      throw new Error(`"${cell}" could be a fraction or thousands. Save the file with decimal points and commas.`);
    }
    const value = parseNumber(mark === "," && DECIMAL_COMMA.test(cell) ? cell.replace(",", ".") : cell);
    if (value === undefined) throw new Error(`"${cell.slice(0, 40)}" is not a number.`);
    return value;
  }
  return {
    rows: rows.length,
    width,
    names: heading,
    shape: width === 1 || heading.length > 0 ? [rows.length] : [width, rows.length],
    at,
    placeOf: (row, column) => `line ${rows[row]?.number}, column ${column + 1}`,
  };
}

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
