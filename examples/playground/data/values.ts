/** What the text of a field stands for: a list of numbers, a formula, or columns of a data file. */
import { formatCount } from "../../frame/dom.ts";
import type { Dataset } from "./dataset.ts";
import { datasetOf } from "./files.ts";
import { compileFormula, type Scope } from "./formula.ts";
import { fit, parseNumber, type Value } from "./scalars.ts";
import type { Layout, Member } from "./table.ts";

export interface Context extends Scope {
  files: File[];
  signal: AbortSignal;
}

/** The scalars of one member, counted through each element in turn. */
export interface Values {
  /** How many a list or a file has. A formula has no end. */
  count?: number;
  file?: { name: string; shape: number[] };
  at(index: number): Value;
}

const upTo = (count: number, first = 0) => Array.from({ length: count }, (_, index) => first + index);

function columnsNamed({ names }: Dataset, name: string): number[] {
  const matches = (test: (column: string) => boolean) => upTo(names.length).filter((i) => test(String(names[i])));
  const exact = matches((column) => column === name);
  if (exact.length > 1) throw new Error(`Columns ${exact.map((i) => i + 1).join(" and ")} are both named "${name}".`);
  const lower = name.toLowerCase();
  const isPartOf = (column: string) => column.toLowerCase().replace(/(\.([xyzw]|s\w)|\[\d+\])+$/, "") === lower;
  return exact.length > 0 ? exact : matches((column) => column.toLowerCase() === lower || isPartOf(column));
}

function chosenColumns(dataset: Dataset, choice: string): number[] {
  if (choice === "*") return upTo(dataset.width);
  return choice.split(",").flatMap((word) => {
    const named = columnsNamed(dataset, word.trim());
    if (named.length > 0) return named;
    if (Number.isInteger(Number(word)) && Number(word) >= 1 && Number(word) <= dataset.width) return Number(word) - 1;
    throw new Error(`It has no column "${word.trim()}", but ${dataset.names.join(", ") || `1 to ${dataset.width}`}.`);
  });
}

function fittingColumns(dataset: Dataset, file: string, member: Member, layout: Layout): number[] {
  const { width, names, isPicture } = dataset;
  const wanted = member.columns.length;
  if (isPicture) return wanted === 1 ? [4] : upTo(Math.min(wanted, 4));
  const all = layout.members.flatMap(({ columns }) => columns);
  if (names.length === 0 && layout.isStruct && width === all.length) return member.columns.map((it) => all.indexOf(it));
  const named = columnsNamed(dataset, member.name);
  if (named.length === wanted) return named;
  if (!layout.isStruct && (names.length === 0 || width === wanted)) return upTo(width);
  const examples = `${file}:${names[0] ?? 1} for one, or ${file}:* for all`;
  throw new Error(`Say which of the columns of ${file} to take (${names.join(", ") || width}), as in ${examples}.`);
}

async function fromFile(file: File, choice: string, member: Member, layout: Layout): Promise<Values> {
  const dataset = await datasetOf(file);
  const columns = choice ? chosenColumns(dataset, choice) : fittingColumns(dataset, file.name, member, layout);
  const count = dataset.rows * columns.length;
  if (count % member.columns.length !== 0) {
    throw new Error(`${file.name} gives ${formatCount(count)} values, and an element takes ${member.columns.length}.`);
  }
  const isScaled = dataset.isPicture && member.scalar.kind === "f";
  return {
    count,
    file: { name: file.name, shape: dataset.shape },
    at(index) {
      const [row, column] = [Math.floor(index / columns.length), columns[index % columns.length] as number];
      try {
        const value = dataset.at(row, column);
        return fit(member.scalar, isScaled ? Number(value) / 255 : value);
      } catch (error) {
        throw new Error(`${file.name}, ${dataset.placeOf(row, column)}: ${(error as Error).message}`);
      }
    },
  };
}

/** Gives nothing for an empty field. */
export async function valuesOf(
  text: string,
  member: Member,
  layout: Layout,
  context: Context,
): Promise<Values | undefined> {
  const { scalar, columns } = member;
  const words = text.match(/[^\s,;()[\]{}]+/g);
  if (!words) return undefined;
  const file = context.files.find(({ name }) => text === name || text.startsWith(`${name}:`));
  if (file) return fromFile(file, text.slice(file.name.length + 1).trim(), member, layout);
  if (/^[^()]*\.(csv|tsv|npy|png|jpe?g)(:|$)/i.test(text))
    throw new Error(`The project has no data file "${text}". Drop it on the page.`);

  const numbers = words.map(parseNumber);
  // In "(1)-2" each word is a number too.
  if (numbers.every((number) => number !== undefined) && !/\)\s*[-+]|[-+]\s*\(/.test(text)) {
    const list = numbers.map((number) => fit(scalar, number));
    return { count: list.length, at: (index) => list[index % list.length] as Value };
  }
  const limit = scalar.kind === "f" ? Infinity : 2 ** (scalar.bytes * 8 - (scalar.kind === "i" ? 1 : 0));
  if (/^index$/i.test(text)) return { at: (index) => fit(scalar, index % limit) };
  if (/^random$/i.test(text)) {
    return { at: () => fit(scalar, scalar.kind === "f" ? Math.random() : Math.floor(Math.random() * 100)) };
  }
  const formula = compileFormula(text, context);
  return { at: (index) => fit(scalar, formula(Math.floor(index / columns.length), index % columns.length)) };
}

/** A size, which may be a formula such as `2 * n`. */
export function countOf(text: string, what: string, scope: Scope): number {
  const value = /^[^,]+$|\(/.test(text) ? compileFormula(text, scope)(0, 0) : NaN;
  if (Number.isSafeInteger(value) && value >= 1) return value;
  throw new Error(`The ${what} must be a whole number from 1 up, not "${text}".`);
}
