/** Reads the files that are dropped on the playground. */
import { readCsv } from "./csv.ts";
import type { Dataset } from "./dataset.ts";
import { readNpy } from "./npy.ts";

const MIB = 2 ** 20;
const MOST_SOURCE_MIB = 16;
const MOST_CSV_MIB = 32;
export const MOST_DATA_MIB = 256;

const TABLE = /\.(csv|tsv)$/i;
const NUMPY = /\.npy$/i;
const PICTURE = /\.(png|jpe?g|webp|gif|bmp|avif)$/i;

const datasets = new WeakMap<File, Promise<Dataset>>();

export const isDataFile = (name: string): boolean => [TABLE, NUMPY, PICTURE].some((kind) => kind.test(name));

export function requireSize(file: File, mostMiB: number): void {
  if (file.size > mostMiB * MIB) throw new Error(`${file.name} is larger than the limit of ${mostMiB} MiB.`);
}

/** Other encodings are refused: read as UTF-8, a Shift JIS comment can end in a backslash and swallow the next line. */
export async function readText(file: File, mostMiB = MOST_SOURCE_MIB): Promise<string> {
  requireSize(file, mostMiB);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    if (!bytes.includes(0)) return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {}
  throw new Error(`${file.name} is not UTF-8 text. If it is text, save it as UTF-8 and try again.`);
}

async function readPicture(file: File): Promise<Dataset> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const channel = (row: number, column: number) => data[row * 4 + column] as number;
  const grey = (row: number) => Math.round(0.299 * channel(row, 0) + 0.587 * channel(row, 1) + 0.114 * channel(row, 2));
  return {
    rows: width * height,
    width: 4,
    names: ["red", "green", "blue", "alpha", "grey"],
    shape: [width, height],
    isPicture: true,
    at: (row, column) => (column === 4 ? grey(row) : channel(row, column)),
    placeOf: (row) => `pixel ${row % width}, ${Math.floor(row / width)}`,
  };
}

async function read(file: File): Promise<Dataset> {
  requireSize(file, MOST_DATA_MIB);
  const text = TABLE.test(file.name) ? await readText(file, MOST_CSV_MIB) : undefined;
  try {
    if (text !== undefined) return readCsv(text);
    return NUMPY.test(file.name) ? readNpy(await file.arrayBuffer()) : await readPicture(file);
  } catch (error) {
    throw new Error(`${file.name} cannot be read: ${(error as Error).message}`);
  }
}

export function datasetOf(file: File): Promise<Dataset> {
  const dataset = datasets.get(file) ?? read(file);
  datasets.set(file, dataset);
  return dataset;
}
