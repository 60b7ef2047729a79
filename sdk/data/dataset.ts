import type { Value } from "./scalars.ts";

/** How to read what a text file does not say of itself. The reader works out each that is left out, where it can. */
export interface Answers {
  /** A line above the table with only its first cell filled is a title, rather than a row of missing values. */
  title?: boolean;
  /** The first line of the table names the columns. */
  header?: boolean;
  /** The lines without numbers under the names, such as units, belong to the header. */
  units?: boolean;
  /** A line such as `10,5` is one number. */
  oneColumn?: boolean;
  /** Empty lines that may be mere spacing are rows whose values are missing. */
  emptyRows?: boolean;
}

/** A choice that was made in reading a file, and that the user may turn round. */
export interface Question {
  name: keyof Answers;
  text: string;
  /** The two answers, in words. */
  yes: string;
  no: string;
  /** How the file was read. */
  answer: boolean;
  /** The file fits both answers, and none was given. Ask the user before the numbers are used. */
  isOpen: boolean;
}

/** The numbers of a data file, as rows and columns. */
export interface Dataset {
  rows: number;
  width: number;
  /** The columns that hold data. A table's unnamed index and an array's fields of text are not among them. */
  columns: number[];
  /** A name for each column, or an empty list if the file has no header. */
  names: string[];
  /** The file's own dimensions, the fastest first, as in a global size. */
  shape: number[];
  questions: Question[];
  /** A missing value is NaN. Throws if the cell is not a number. */
  at(row: number, column: number): Value;
  /** Where to find a cell in the file. */
  placeOf(row: number, column: number): string;
}

export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
