/** Reads the files that are dropped on the playground. */
import { type Answers, type Dataset, parseNumber, readCsv, readNpy } from "../../../sdk/data/index.ts";

export interface Reading extends Answers {
  /** The file was added before the playground asked questions, and its project relies on the answers that it assumed. */
  isSettled?: boolean;
}

export interface DataFiles {
  data: File[];
  /** What the user has said of each data file, by its name. */
  readings: Record<string, Reading>;
}

const MIB = 2 ** 20;
const MOST_SOURCE_MIB = 16;
const MOST_CSV_MIB = 32;
export const MOST_DATA_MIB = 256;

const TABLE = /\.(csv|tsv|txt|dat)$/i;
const NUMPY = /\.npy$/i;
const PICTURE = /\.(png|jpe?g|webp|gif|bmp|avif)$/i;

/** A picture has a fifth column beyond its `width`. */
export const GREY_COLUMN = 4;

const datasets = new WeakMap<File, { reading?: Reading; dataset: Promise<Dataset> }>();

export const isPicture = (name: string): boolean => PICTURE.test(name);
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

/** A canvas would multiply each colour by its alpha, and so round it. A video frame keeps the file's own bytes. */
async function readPicture(file: File): Promise<Dataset> {
  const bitmap = await createImageBitmap(file, { colorSpaceConversion: "none", premultiplyAlpha: "none" });
  const { width, height } = bitmap;
  const frame = new VideoFrame(bitmap, { timestamp: 0 });
  const order = frame.format ?? "";
  const bytes = new Uint8Array(width * height * 4);
  await frame.copyTo(bytes).finally(() => frame.close());
  if (!/^(RGB|BGR)[AX]$/.test(order)) throw new Error(`this browser gives its pixels as ${order}.`);
  const places = [..."RGBA"].map((letter) => order.indexOf(letter));
  const channel = (row: number, column: number) => {
    const place = places[column] as number;
    return place < 0 ? 255 : (bytes[row * 4 + place] as number);
  };
  const grey = (row: number) => Math.round(0.299 * channel(row, 0) + 0.587 * channel(row, 1) + 0.114 * channel(row, 2));
  return {
    rows: width * height,
    width: 4,
    columns: [0, 1, 2, 3],
    names: ["red", "green", "blue", "alpha", "grey"],
    shape: [width, height],
    questions: [],
    at: (row, column) => (column === GREY_COLUMN ? grey(row) : channel(row, column)),
    placeOf: (row) => `pixel ${row % width}, ${Math.floor(row / width)}`,
  };
}

/** Version 1 took every line with a number for data. Where that now looks like a header, the user has the last word. */
function settle({ questions, names }: Dataset, { header }: Reading): void {
  const hasNumberedColumns = names.length === 0 || names.some((name) => parseNumber(name) !== undefined);
  for (const question of questions) {
    question.isOpen = question.name === "header" && question.answer && hasNumberedColumns && header === undefined;
  }
}

async function read(file: File, reading?: Reading): Promise<Dataset> {
  requireSize(file, MOST_DATA_MIB);
  const text = TABLE.test(file.name) ? await readText(file, MOST_CSV_MIB) : undefined;
  try {
    if (text === undefined) return NUMPY.test(file.name) ? readNpy(await file.arrayBuffer()) : await readPicture(file);
    const dataset = readCsv(text, reading);
    if (reading?.isSettled) settle(dataset, reading);
    return dataset;
  } catch (error) {
    throw new Error(`${file.name} cannot be read: ${(error as Error).message}`);
  }
}

export function datasetOf(file: File, reading?: Reading): Promise<Dataset> {
  const known = datasets.get(file);
  if (known && JSON.stringify(known.reading) === JSON.stringify(reading)) return known.dataset;
  const dataset = read(file, reading);
  datasets.set(file, { reading, dataset });
  return dataset;
}
