/** Tells a table's header from its data. Each test gives undefined where the file fits both. */
import { isReal, isText, looksNumeric } from "./cells.ts";
import { filledWidth, type Line } from "./lines.ts";

const isYear = (cell: string) => /^(19|20)\d\d$/.test(cell);
const cellsUnder = (column: number, below: Line[]) => below.map(({ cells }) => cells[column] ?? "");

/** A column of numbers may have gaps and a few words. */
function holdsNumbers(column: number, below: Line[]): boolean {
  const cells = cellsUnder(column, below);
  return cells.filter(looksNumeric).length > cells.filter(isText).length;
}

/** pandas names columns 0, 1, 2 and so on, unless it is given names. */
export const areDefaultNames = (cells: string[]): boolean => cells.every((cell, column) => cell === `${column}`);

/** pandas and R write the rows' labels first, under an empty name. pandas names that column when it reads it back. */
export const startsWithIndex = (names: string[]): boolean => names.length > 1 && /^(|Unnamed: 0)$/.test(names[0] ?? "");

export const hasWordOverNumbers = ({ cells }: Line, below: Line[]): boolean =>
  cells.some((cell, column) => isText(cell) && holdsNumbers(column, below));

/** Whether the first line of a table names its columns. `below` is a sample of the lines under it. */
export function isHeader(line: Line, below: Line[]): boolean | undefined {
  const cells = line.cells.slice(0, filledWidth(line));
  const numbers = cells.filter(looksNumeric);
  if (numbers.length === 0) {
    // "A1,NA" has its one word over words, and is a row whose number is missing.
    return hasWordOverNumbers(line, below) || (cells.length > 1 && cells.every(isText));
  }
  if (below.length === 0) return false;

  const under = cells
    .flatMap((cell, column) => (looksNumeric(cell) ? cellsUnder(column, below) : []))
    .filter(looksNumeric);
  const rises = numbers.every((cell, i) => /^\d+$/.test(cell) && (i === 0 || Number(cell) > Number(numbers[i - 1])));
  const areYears = rises && numbers.every(isYear) && !under.some(isYear);
  if (cells.some(isText)) return (areYears && numbers.length > 1) || undefined;
  if (startsWithIndex(cells) && areDefaultNames(cells.slice(1))) {
    return cellsUnder(0, below).every((cell, row) => cell === `${row}` || isText(cell)) || undefined;
  }
  const standsOverReals = rises && numbers.length > 1 && under.every(isReal);
  // "0" and "0,1" start many tables of a function's values.
  if (areDefaultNames(cells)) return (standsOverReals && cells.length > 2) || undefined;
  return areYears || standsOverReals ? undefined : false;
}

/** Whether a line of words under the names is part of the header. It could be a row with "n.d." for its numbers. */
export function isUnits({ cells }: Line): true | undefined {
  return cells[0] === "" || cells.every((cell) => /^$|^[[(].*[\])]$/.test(cell)) || undefined;
}
