import type { Value } from "./scalars.ts";

/** The numbers of a data file, as rows and columns. */
export interface Dataset {
  rows: number;
  width: number;
  /** One for each column, or none. */
  names: string[];
  /** The file's own dimensions, the fastest first, as in a global size. */
  shape: number[];
  /** A picture has a fifth column beyond `width`, for grey. Its values are bytes, which real types take as 0 to 1. */
  isPicture?: boolean;
  /** Throws if the cell is not a number. */
  at(row: number, column: number): Value;
  /** Where to find a cell in the file. */
  placeOf(row: number, column: number): string;
}
