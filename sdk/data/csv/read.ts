/** Reads a table of text. No row is dropped and no header is guessed at in silence: a doubt becomes a `Question`. */
import { type Answers, type Dataset, type Question, upTo } from "../dataset.ts";
import { cellReader, couldBeOneNumber, isText, looksNumeric } from "./cells.ts";
import { areDefaultNames, hasWordOverNumbers, isHeader, isUnits, startsWithIndex } from "./header.ts";
import { filledWidth, type Line, linesOf, quoted } from "./lines.ts";

const SAMPLE_ROWS = 100;

/** What is asked of a line, and the answer that stands while the question is open. */
const QUESTIONS = {
  oneColumn: { text: "holds", yes: "one number", no: "several numbers", meanwhile: false },
  title: { text: "is", yes: "a title", no: "data", meanwhile: true },
  header: { text: "is", yes: "the header", no: "data", meanwhile: false },
  units: { text: "is", yes: "part of the header", no: "data", meanwhile: true },
  emptyRows: { text: "is", yes: "a row of missing values", no: "not data", meanwhile: false },
};

/** Gives the answer to read the file by. `evident` is the answer that the file itself gives, if it gives one. */
type Ask = (name: keyof Answers, line: Line, evident?: boolean) => boolean;

const hasNumber = ({ cells }: Line) => cells.some(looksNumeric);
const isEmpty = (line: Line) => filledWidth(line) === 0;
const widest = (lines: Line[]) => lines.reduce((most, line) => Math.max(most, filledWidth(line)), 0);

/** One column of 10,5 or of 1 250 looks just like two columns. */
function joinSplitNumbers(lines: Line[], delimiter: string, ask: Ask): Line[] {
  const couldBeOne = ({ cells }: Line) => cells.length < 2 || couldBeOneNumber(cells.join(delimiter));
  const split = lines.find(({ cells }) => cells.length > 1);
  if (!split || !lines.every(couldBeOne) || !ask("oneColumn", split)) return lines;
  const joined = ({ cells }: Line) => [cells.join(delimiter === " " ? "" : delimiter)].filter(Boolean);
  return lines.map((line) => ({ number: line.number, cells: joined(line) }));
}

/** The lines above the first one with a number, and a sample of the lines with numbers. */
function topOf(lines: Line[]): { top: Line[]; sample: Line[] } {
  const firstNumber = lines.findIndex(hasNumber);
  const sample = lines.slice(firstNumber, firstNumber + SAMPLE_ROWS).filter(hasNumber);
  return { top: lines.slice(0, firstNumber).filter((line) => !isEmpty(line)), sample };
}

/** Lines of one cell cannot name several columns. But "A1," over "A2,410" may be a row. */
function dropTitles(lines: Line[], ask: Ask): Line[] {
  const { top, sample } = topOf(lines);
  const last = top.at(-1);
  if (!last || widest(top) > 1 || widest(sample) === 1 || !isText(last.cells[0] ?? "")) return lines;
  const rest = lines.slice(lines.indexOf(last) + 1);
  const isEvident = last.cells.length === 1 || isEmpty(rest[0] as Line) || hasWordOverNumbers(last, sample);
  return isEvident || ask("title", last) ? rest.slice(rest.findIndex(hasNumber)) : lines;
}

/** Of the lines above the first number, the first of the widest may name the columns. Earlier lines are titles. */
function splitHeader(lines: Line[], ask: Ask): { heading?: Line; rows: Line[] } {
  const { top, sample } = topOf(lines);
  const widestAbove = widest(top);
  const words = top.find((line) => filledWidth(line) === widestAbove);
  const first = words ?? (sample[0] as Line);
  const below = sample.filter((line) => line !== first);
  const isWords = first === words && hasWordOverNumbers(first, below);
  if (!ask("header", first, isHeader(first, below)))
    return { rows: isWords ? lines.slice(lines.indexOf(first)) : lines };

  const rest = lines.slice(lines.indexOf(first) + 1);
  const units = top.filter((line) => line.number > first.number && hasWordOverNumbers(line, below));
  const skipsUnits = units[0] && ask("units", units[0], isUnits(units[0]));
  return { heading: first, rows: skipsUnits ? rest.filter((line) => !units.includes(line)) : rest };
}

/**
 * Between two rows, a line of empty cells is a row. Around the table it may be a spreadsheet's unused row, with a note
 * under it. A blank line in a table of one column may be spacing, or a spreadsheet's empty cell.
 */
function dropSpacing(lines: Line[], width: number, hasHeader: boolean, ask: Ask): Line[] {
  const isFilled = (line: Line) => !isEmpty(line);
  const start = lines.findIndex(isFilled);
  const lastNumber = lines.findLastIndex(hasNumber);
  const gap = lines.findIndex((line, index) => index > lastNumber && isEmpty(line));
  const lastFilled = lines.findLastIndex(isFilled);
  const isSpacing = ({ cells }: Line, index: number) =>
    cells.length === 0 && (width > 1 || index < start || index > lastFilled);
  const isDoubtful = ({ cells }: Line, index: number) =>
    cells.length === 0 || (gap >= 0 && index >= gap) || (index < start && !hasHeader);
  const doubtful = lines.find((line, index) => !isSpacing(line, index) && isDoubtful(line, index));
  const keepsDoubtful = doubtful && ask("emptyRows", doubtful);
  return lines.filter((line, index) => !isSpacing(line, index) && (keepsDoubtful || !isDoubtful(line, index)));
}

function requireTable(rows: Line[], names: string[], width: number): void {
  const last = rows.findLast(hasNumber);
  if (!last) throw new Error("it holds no number under its header.");
  if (last.cells.some((cell) => /^(grand )?(totals?|sum)\b/i.test(cell))) {
    throw new Error(`line ${last.number} looks like a total, which would be taken for data. Remove that line.`);
  }
  if (names.length > 0 && names.length < width) {
    const wide = rows.find((line) => filledWidth(line) === width);
    throw new Error(
      `line ${wide?.number} has ${width} cells under ${names.length} names. Name each column, and write 1.5 rather than 1,5.`,
    );
  }
}

export function readCsv(text: string, answers: Answers = {}, knownDelimiter?: string): Dataset {
  const { lines, comment, delimiter } = linesOf(text, knownDelimiter);
  if (!lines.some(hasNumber)) throw new Error("it holds no number. Part the cells with commas, semicolons or tabs.");
  const questions: Question[] = [];
  const ask: Ask = (name, line, evident) => {
    const { text, yes, no, meanwhile } = QUESTIONS[name];
    const known = answers[name] ?? evident;
    const answer = known ?? meanwhile;
    questions.push({ name, text: `${quoted(line, delimiter)} ${text}`, yes, no, answer, isOpen: known === undefined });
    return answer;
  };

  const { heading, rows: body } = splitHeader(dropTitles(joinSplitNumbers(lines, delimiter, ask), ask), ask);
  const width = widest(heading ? [heading, ...body] : body);
  const rows = dropSpacing(body, width, heading !== undefined, ask);
  const commented = comment?.cells.length === width && comment.cells.every(isText) ? comment.cells : [];
  const written = heading?.cells.slice(0, filledWidth(heading)) ?? commented;
  requireTable(rows, written, width);

  const columns = upTo(width).slice(startsWithIndex(written) ? 1 : 0);
  // Names that count from 0 say nothing, and would be confused with the columns' numbers, which count from 1.
  const names = areDefaultNames(written.slice(columns[0])) ? [] : written;
  const readCell = cellReader(rows, delimiter);
  return {
    rows: rows.length,
    width,
    columns,
    names,
    shape: columns.length === 1 || names.length > 0 ? [rows.length] : [columns.length, rows.length],
    questions,
    at(row, column) {
      const { cells } = rows[row] as Line;
      if (cells.length > 0 && column >= cells.length) throw new Error("the line ends before this column.");
      return readCell(cells[column] ?? "");
    },
    placeOf: (row, column) => `line ${rows[row]?.number}, column ${column + 1}`,
  };
}
