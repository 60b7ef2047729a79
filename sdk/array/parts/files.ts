/** The formats of files. This part is fetched at its first use, and works only on plain values. */
import { unzipSync, zipSync } from "fflate";
import Papa from "papaparse";
import {
  type Answers,
  type Dataset,
  formatValue,
  npyHead,
  readCsv,
  readNpyHeader,
  SCALARS,
  type Scalar,
  type Value,
} from "../../data/index.ts";
import { bytesOf, DTYPES, type DType, kindOf, realOf } from "../dtype.ts";

/** An array's bytes, with the least significant first. */
export interface Stored {
  dtype: DType;
  shape: readonly number[];
  isFortran?: boolean;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface TableOptions extends Answers {
  /** Columns by their names, or by their numbers from 0. */
  usecols?: number | string | readonly (number | string)[];
  skiprows?: number;
  /** By default it is found from the text. */
  delimiter?: string;
}

const MIB = 2 ** 20;
const MOST_TABLE_MIB = 128;
const MOST_ARRAYS_MIB = 2000;

const codeOf = (dtype: DType): string => `${kindOf(dtype)}${bytesOf(dtype)}`;

function requireSize(bytes: number, mostMiB: number): void {
  if (bytes > mostMiB * MIB) throw new Error(`it holds more than the limit of ${mostMiB} MiB.`);
}

function decode(file: Uint8Array<ArrayBuffer>): Stored {
  const { descr, fortran_order, shape, start } = readNpyHeader(file);
  if (typeof descr !== "string") throw new Error("it holds records. Save each field as an array, with numpy.savez().");
  const dtype = (Object.keys(DTYPES) as DType[]).find((each) => codeOf(each) === descr.slice(1));
  if (!dtype) throw new Error(`it holds values of the type ${descr}. Save numbers or booleans, with astype().`);
  const length = shape.reduce((product, size) => product * size, bytesOf(dtype));
  if (start + length > file.length) throw new Error("it is shorter than its header says.");
  const bytes = file.slice(start, start + length);
  const width = bytesOf(realOf(dtype));
  if (descr.startsWith(">")) for (let at = 0; at < length; at += width) bytes.subarray(at, at + width).reverse();
  return { dtype, shape, isFortran: fortran_order, bytes };
}

/** A `.npy` file gives one array, and a `.npz` file a list of names and arrays. */
export async function readArrays(blob: Blob): Promise<Stored | [string, Stored][]> {
  requireSize(blob.size, MOST_ARRAYS_MIB);
  const file = new Uint8Array(await blob.arrayBuffer());
  if (String.fromCharCode(...file.subarray(0, 2)) !== "PK") return decode(file);
  let total = 0;
  const members = unzipSync(file, {
    filter({ name, originalSize }) {
      total += originalSize;
      requireSize(total, MOST_ARRAYS_MIB);
      if (!name.endsWith(".npy")) throw new Error(`it is an archive that holds ${name}, which is no .npy file.`);
      return true;
    },
  });
  return Object.entries(members).map(([name, member]) => [
    name.slice(0, -".npy".length),
    decode(member as Uint8Array<ArrayBuffer>),
  ]);
}

export function writeArray({ dtype, shape, bytes }: Stored): Blob {
  return new Blob([npyHead(`'${bytesOf(dtype) === 1 ? "|" : "<"}${codeOf(dtype)}'`, shape), bytes]);
}

export async function writeArchive(arrays: [string, Stored][], compresses: boolean): Promise<Blob> {
  const members = arrays.map(async ([name, stored]) => [
    `${name}.npy`,
    new Uint8Array(await writeArray(stored).arrayBuffer()),
  ]);
  const archive = zipSync(Object.fromEntries(await Promise.all(members)), { level: compresses ? 6 : 0 });
  return new Blob([archive as Uint8Array<ArrayBuffer>], { type: "application/zip" });
}

function datasetOf(text: string, { skiprows = 0, delimiter, usecols: _, ...answers }: TableOptions): Dataset {
  if (text.includes("\0")) throw new Error("it is not UTF-8 text. If it is text, save it as UTF-8.");
  // The skipped lines stay as blank ones, so that messages count lines as an editor does.
  const kept = text.replace(new RegExp(`^(.*(\\r*\\n|\\r|$)){${skiprows}}`), () => "\n".repeat(skiprows));
  const dataset = readCsv(kept, { ...(delimiter && { oneColumn: false }), ...answers }, delimiter);
  const open = dataset.questions.find(({ name, isOpen }) => isOpen && !(name === "header" && skiprows > 0));
  if (!open) return dataset;
  const { text: line, name, yes, no } = open;
  throw new Error(`${line} either ${yes} or ${no}. Say which, with { ${name}: true } or { ${name}: false }.`);
}

function holdsNumbers(dataset: Dataset, column: number): boolean {
  for (let row = 0; row < dataset.rows; row++) {
    try {
      if (!Number.isNaN(dataset.at(row, column))) return true;
    } catch {
      // A cell of text says nothing of the cells under it.
    }
  }
  return false;
}

function columnFor({ names, width }: Dataset, wanted: number | string): number {
  const column = typeof wanted === "string" ? names.indexOf(wanted) : wanted < 0 ? wanted + width : wanted;
  if (Number.isInteger(column) && column >= 0 && column < width) return column;
  throw new Error(
    `it has no column ${JSON.stringify(wanted)}. It has ${width}${names.length > 0 ? `: ${names.join(", ")}` : ""}.`,
  );
}

/** `forEach` gives each number with its flat index. With `skipsText`, a column that has no number at all is left out. */
export async function readTable(blob: Blob, options: TableOptions, skipsText: boolean) {
  requireSize(blob.size, MOST_TABLE_MIB);
  const dataset = datasetOf(await blob.text(), options);
  const { usecols } = options;
  const chosen = usecols === undefined ? dataset.columns : [usecols].flat().map((each) => columnFor(dataset, each));
  const columns = chosen.filter((column) => !skipsText || usecols !== undefined || holdsNumbers(dataset, column));
  const nameOf = (column: number): string => dataset.names[column] ?? `${column}`;
  return {
    shape: [dataset.rows, columns.length],
    names: columns.map(nameOf),
    skipped: chosen.filter((column) => !columns.includes(column)).map(nameOf),
    forEach(put: (index: number, value: Value) => void): void {
      for (let row = 0, index = 0; row < dataset.rows; row++) {
        for (const column of columns) {
          try {
            put(index++, dataset.at(row, column));
          } catch (error) {
            throw new Error(`${dataset.placeOf(row, column)}: ${(error as Error).message}`);
          }
        }
      }
    },
  };
}

export function writeTable(
  values: ArrayLike<Value>,
  dtype: DType,
  width: number,
  delimiter: string,
  names?: readonly string[],
): Blob {
  const scalar = SCALARS.find(
    ({ kind, bytes }) => `${kind}${bytes}` === codeOf(dtype === "bool" ? "uint8" : dtype),
  ) as Scalar;
  const cellAt = (index: number) =>
    formatValue(scalar, values[index] as Value)
      .replace("NaN", "nan")
      .replace("Infinity", "inf");
  const lines = Array.from(
    { length: values.length / width },
    (_, row) => `${Array.from({ length: width }, (_, column) => cellAt(row * width + column)).join(delimiter)}\n`,
  );
  const header = names ? `${Papa.unparse([names], { delimiter, escapeFormulae: true })}\n` : "";
  return new Blob([header, lines.join("")], { type: "text/csv" });
}
