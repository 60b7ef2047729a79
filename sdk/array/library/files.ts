/** `np`'s functions for files and text. */
import { arrayKind, type DType, encode, kindOf, requireDType } from "../dtype.ts";
import { reshape } from "../graph.ts";
import { showShape, transpose } from "../layout.ts";
import type { NDArray } from "../ndarray.ts";
import type { TypeOption } from "../np/creation.ts";
import { fromTyped } from "../ops/create.ts";
import { describe, known, oneOf, whole } from "../options.ts";
import type { Stored, TableOptions } from "../parts/files.ts";
import { isComplex, type Kit, requireRank, typed } from "./kit.ts";

/** A string is an address, unless it has a line break. Then it is the text itself. */
export type Source = Blob | Response | ArrayBuffer | Uint8Array | URL | string;

const TABLE_OPTIONS = [
  "usecols",
  "skiprows",
  "delimiter",
  "dtype",
  "header",
  "title",
  "units",
  "oneColumn",
  "emptyRows",
] as const;
const DELIMITERS = [",", ";", "\t", " ", "|"];

const formats = () => import("../parts/files.ts");
const isAddress = (source: Source): source is string | URL =>
  source instanceof URL || (typeof source === "string" && !/[\r\n]/.test(source));

async function blobOf(source: Source): Promise<Blob> {
  if (isAddress(source)) return blobOf(await fetch(source));
  if (source instanceof Response) {
    if (!source.ok) throw new Error(`the server answered with the status ${source.status}.`);
    return source.blob();
  }
  if (source instanceof Blob) return source;
  if (typeof source === "string" || source instanceof ArrayBuffer || ArrayBuffer.isView(source))
    return new Blob([source as BlobPart]);
  throw new Error(`expected a File, a Blob, a Response, bytes, text or an address, not ${describe(source)}.`);
}

/** What `read` makes of the source. An error gets the file's name. */
async function reading<Result>(source: Source, read: (blob: Blob) => Promise<Result>): Promise<Result> {
  try {
    return await read(await blobOf(source));
  } catch (error) {
    const name = isAddress(source) ? source : ((source as File)?.name ?? (source as Response)?.url);
    throw new Error(`${name || "The file"} cannot be read: ${(error as Error).message}`, { cause: error });
  }
}

export function files({ own, bridge }: Kit) {
  function upload({ dtype, shape, isFortran, bytes }: Stored, wanted?: DType): NDArray {
    const values = new (arrayKind(dtype) as Float32ArrayConstructor)(bytes.buffer);
    // Doubles are narrowed as they are sent, since the device may have none.
    const flat = fromTyped(values, wanted && kindOf(dtype) === "f" && kindOf(wanted) === "f" ? wanted : dtype, shape);
    const array = bridge.wrap(isFortran ? transpose(reshape(flat, shape.toReversed())) : reshape(flat, shape));
    return wanted && wanted !== array.dtype ? array.astype(wanted) : array;
  }
  const download = async (a: NDArray): Promise<Stored> => ({
    dtype: own(a).dtype,
    shape: a.shape,
    bytes: new Uint8Array((await a.read()).buffer),
  });

  function load<D extends DType>(
    source: Source,
    options: { dtype: D },
  ): Promise<NDArray<D> & Record<string, NDArray<D>>>;
  function load(source: Source): Promise<NDArray & Record<string, NDArray>>;
  async function load(source: Source, options: TypeOption<DType> = {}): Promise<NDArray | Record<string, NDArray>> {
    const dtype = known("load", options, "dtype").dtype && requireDType(options.dtype);
    const found = await reading(source, async (blob) => (await formats()).readArrays(blob));
    return Array.isArray(found)
      ? Object.fromEntries(found.map(([name, each]) => [name, upload(each, dtype)]))
      : upload(found, dtype);
  }

  function table(
    source: Source,
    { dtype = "float64", ...options }: TableOptions & TypeOption<DType>,
    skipsText: boolean,
  ) {
    if (kindOf(requireDType(dtype)) === "c") throw new TypeError(`a table holds real numbers, not ${dtype}`);
    whole("skiprows", options.skiprows ?? 0, 0);
    oneOf("delimiter", options.delimiter ?? ",", DELIMITERS);
    return reading(source, async (blob) => {
      const { shape, names, skipped, forEach } = await (await formats()).readTable(blob, options, skipsText);
      const values = new (arrayKind(dtype) as Float64ArrayConstructor)(shape.reduce((a, b) => a * b));
      forEach((index, value) => {
        values[index] = encode(dtype, value) as number;
      });
      return { values: upload({ dtype, shape, bytes: new Uint8Array(values.buffer) }), names, skipped };
    });
  }

  const archiving =
    (call: string, compresses: boolean) =>
    async (arrays: Record<string, NDArray>): Promise<Blob> => {
      if (arrays?.constructor !== Object)
        throw new TypeError(`${call} takes arrays by name, as { x, y }, not ${describe(arrays)}`);
      const members = await Promise.all(
        Object.entries(arrays).map(async ([name, a]): Promise<[string, Stored]> => [name, await download(a)]),
      );
      return (await formats()).writeArchive(members, compresses);
    };

  return {
    /** The array in a `.npy` file, or an object with the arrays in a `.npz` file. */
    load,
    /** The numbers of a CSV file or another table of text. As in NumPy, one row or column gives a vector unless `ndmin` is 2. */
    async loadtxt<D extends DType = "float64">(
      source: Source,
      options: TableOptions & TypeOption<D> & { ndmin?: 0 | 1 | 2 } = {},
    ): Promise<NDArray<NoInfer<D>>> {
      const { ndmin = 0, ...rest } = known("loadtxt", options, ...TABLE_OPTIONS, "ndmin");
      const { values } = await table(source, rest, false);
      const squeezed = values.shape.filter((length) => length !== 1);
      return typed(ndmin === 2 ? values : values.reshape(squeezed.length < ndmin ? [1] : squeezed));
    },
    /** `{ values, names, skipped }`: a matrix of a table's columns of numbers, their names, and those of the columns of text. */
    async loadtable<D extends DType = "float64">(source: Source, options: TableOptions & TypeOption<D> = {}) {
      const { values, ...rest } = await table(source, known("loadtable", options, ...TABLE_OPTIONS), true);
      return { values: typed<NoInfer<D>>(values), ...rest };
    },
    /** A `.npy` file, as a Blob. */
    async save(a: NDArray): Promise<Blob> {
      const stored = await download(a);
      return (await formats()).writeArray(stored);
    },
    /** A `.npz` file of arrays by name. */
    savez: archiving("savez", false),
    /** A compressed `.npz` file. */
    savezCompressed: archiving("savezCompressed", true),
    /** A CSV file, whose numbers read back exactly. `header` has a name for each column. */
    async savetxt(a: NDArray, options: { delimiter?: string; header?: readonly string[] } = {}): Promise<Blob> {
      const { delimiter = ",", header } = known("savetxt", options, "delimiter", "header");
      const width = requireRank("savetxt", own(a), 1, 2).shape[1] ?? 1;
      if (isComplex(a)) throw new TypeError(`savetxt takes real numbers, not ${a.dtype}; use save`);
      if (header !== undefined && !(Array.isArray(header) && header.length === width)) {
        throw new RangeError(`savetxt: header must be a list of ${width} names for shape ${showShape(a.shape)}`);
      }
      const values = await a.read();
      return (await formats()).writeTable(values, a.dtype, width, oneOf("delimiter", delimiter, DELIMITERS), header);
    },
    /** The text that NumPy's `print` shows, which `a.print()` logs. */
    array2string: (a: NDArray, options?: Parameters<NDArray["format"]>[0]): Promise<string> => own(a).format(options),
  };
}
