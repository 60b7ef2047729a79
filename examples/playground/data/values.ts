/** What the text of a field stands for: a list of numbers, a formula, or columns of a data file. */

import { type Dataset, fit, parseNumber, type Value } from "../../../sdk/data/index.ts";
import { formatCount } from "../../frame/dom.ts";
import { type DataFiles, datasetOf, GREY_COLUMN, isPicture } from "./files.ts";
import { compileFormula, type Scope } from "./formula.ts";
import type { Layout, Member } from "./table.ts";

export interface Context extends Scope, DataFiles {
  signal: AbortSignal;
}

/** The scalars of one member, counted through each element in turn. */
export interface Values {
  /** How many a list or a file has. A formula has no end. */
  count?: number;
  file?: { name: string; shape: number[] };
  at(index: number): Value;
}

function columnsNamed({ names }: Dataset, name: string): number[] {
  const matches = (test: (column: string) => boolean) => [...names.keys()].filter((i) => test(String(names[i])));
  const exact = matches((column) => column === name);
  if (exact.length > 1) throw new Error(`Columns ${exact.map((i) => i + 1).join(" and ")} are both named "${name}".`);
  const lower = name.toLowerCase();
  const isPartOf = (column: string) => column.toLowerCase().replace(/(\.([xyzw]|s\w)|\[\d+\])+$/, "") === lower;
  return exact.length > 0 ? exact : matches((column) => column.toLowerCase() === lower || isPartOf(column));
}

/** A word is a column's name, or its number from 1. In quotes it is only a name. */
function chosenColumns(dataset: Dataset, choice: string): number[] {
  if (choice === "*") return dataset.columns;
  return choice.split(",").flatMap((given) => {
    const word = given.trim();
    const named = columnsNamed(dataset, word.replace(/^"(.*)"$/, "$1"));
    const numbered = /^[1-9]\d*$/.test(word) && Number(word) <= dataset.width ? Number(word) - 1 : undefined;
    if (numbered !== undefined && named.some((column) => column !== numbered)) {
      throw new Error(`${word} is one column's name and another's number. Write a name in quotes, as in "${word}".`);
    }
    if (named.length > 0) return named;
    if (numbered !== undefined) return numbered;
    throw new Error(`It has no column "${word}", but ${namesOf(dataset).join(", ") || `1 to ${dataset.width}`}.`);
  });
}

const namesOf = ({ columns, names }: Dataset) => columns.flatMap((column) => names[column] || []);

function fittingColumns(dataset: Dataset, file: string, member: Member, layout: Layout): number[] {
  const { columns } = dataset;
  const names = namesOf(dataset);
  const wanted = member.columns.length;
  if (isPicture(file)) return wanted === 1 ? [GREY_COLUMN] : columns.slice(0, wanted);
  const all = layout.members.flatMap((it) => it.columns);
  if (names.length === 0 && layout.isStruct && columns.length === all.length) {
    return member.columns.map((it) => columns[all.indexOf(it)] as number);
  }
  const named = columnsNamed(dataset, member.name);
  if (named.length === wanted) return named;
  if (!layout.isStruct && (names.length === 0 || columns.length === wanted)) return columns;
  const examples = `${file}:${names[0] ?? 1} for one, or ${file}:* for all`;
  const offered = names.join(", ") || columns.length;
  throw new Error(`Say which of the columns of ${file} to take (${offered}), as in ${examples}.`);
}

async function fromFile(
  file: File,
  choice: string,
  member: Member,
  layout: Layout,
  { readings }: DataFiles,
): Promise<Values> {
  const dataset = await datasetOf(file, readings[file.name]);
  const open = dataset.questions.find(({ isOpen }) => isOpen);
  if (open) {
    const question = `${open.text} either ${open.yes} or ${open.no}`;
    throw new Error(`${file.name} can be read in two ways. ${question}. Choose which, under the file's name.`);
  }
  const columns = choice ? chosenColumns(dataset, choice) : fittingColumns(dataset, file.name, member, layout);
  const count = dataset.rows * columns.length;
  if (count % member.columns.length !== 0) {
    throw new Error(`${file.name} gives ${formatCount(count)} values, and an element takes ${member.columns.length}.`);
  }
  const isScaled = isPicture(file.name) && member.scalar.kind === "f";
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
  const file = context.data.find(({ name }) => text === name || text.startsWith(`${name}:`));
  if (file) return fromFile(file, text.slice(file.name.length + 1).trim(), member, layout, context);
  if (/^[^()]*\.(csv|tsv|txt|dat|npy|png|jpe?g)(:|$)/i.test(text))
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
