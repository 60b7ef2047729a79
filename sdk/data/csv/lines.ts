/** Splits a table's text into lines and cells. */
import Papa from "papaparse";

export interface Line {
  /** From 1, as an editor counts. */
  number: number;
  /** The line's cells. A blank line has none. */
  cells: string[];
}

const SAMPLE_CHARACTERS = 2 ** 16;
/** `numpy.savetxt` starts its header and its footer in this way. */
const COMMENT = /^#(\s|$)/;

/** Commas may stand within cells that a tab, a semicolon or a bar parts, and spaces within any. */
function delimiterOf(text: string): string {
  const unquoted = text.slice(0, SAMPLE_CHARACTERS).replace(/"[^"]*"/g, "0");
  const sample = unquoted
    .replace(/^ +| +$/gm, "")
    .split("\n")
    .filter((line) => /\d|true|false/i.test(line) && !COMMENT.test(line));
  const partsMost = (mark: string) => sample.filter((line) => line.includes(mark)).length > sample.length / 2;
  return ["\t", ";", "|", ",", " "].find(partsMost) ?? ",";
}

/** `comment` is the last comment above the table, whose cells may be the columns' names. */
export function linesOf(given: string, known?: string): { lines: Line[]; comment?: Line; delimiter: string } {
  let text = given.replace(/^\ufeff/, "").replace(/\r*\n|\r/g, "\n");
  const delimiter = known ?? delimiterOf(text);
  if (delimiter === " ") text = text.replace(/[ \t]+/g, " ").replace(/^ | $/gm, "");
  // The parser gives the same for a blank line and for one empty cell in quotes, which is pandas' missing value.
  text = text.replace(/^""$/gm, "NA");
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: "\n" });
  if (errors[0]) throw new Error(`line ${(errors[0].row ?? 0) + 1}: ${errors[0].message}.`);

  const lines: Line[] = [];
  let comment: Line | undefined;
  let number = 1;
  for (const parsed of data) {
    const cells = parsed.length === 1 && parsed[0]?.trim() === "" ? [] : parsed.map((cell) => cell.trim());
    const [first = ""] = cells;
    const isComment = COMMENT.test(first) && (first !== "#" || cells.length === 1 || delimiter === " ");
    if (!isComment) lines.push({ number, cells });
    else if (lines.length === 0) comment = { number, cells: cells.with(0, first.slice(1).trim()).filter(Boolean) };
    number += parsed.reduce((count, cell) => count + (cell.match(/\n/g)?.length ?? 0), 1);
  }
  return { lines, comment, delimiter };
}

/** How many cells a line has, without the empty ones at its end. */
export const filledWidth = ({ cells }: Line): number => cells.findLastIndex(Boolean) + 1;

/** A line as a message shows it. */
export function quoted({ number, cells }: Line, delimiter: string): string {
  if (cells.length === 0) return `Line ${number}, which is blank,`;
  const text = cells.slice(0, 20).join(delimiter);
  return `Line ${number}, "${text.length > 40 ? `${text.slice(0, 40)}…` : text}",`;
}
