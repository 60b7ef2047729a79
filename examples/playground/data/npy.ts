/** NumPy's .npy format: a magic string, a Python dictionary that describes the array, and its bytes. */
import type { Dataset } from "./dataset.ts";
import { SCALARS, type Scalar } from "./scalars.ts";
import type { Column, Table } from "./table.ts";

/** A type's code, or a struct's fields as name, type and perhaps shape. */
type Descr = string | [string, Descr, number[]?][];

interface Header {
  descr: Descr;
  fortran_order: boolean;
  shape: number[];
}

const MAGIC = [0x93, ...new TextEncoder().encode("NUMPY")];
const product = (sizes: number[]) => sizes.reduce((a, b) => a * b, 1);

function parseHeader(python: string): Header {
  const json: Record<string, string> = { "(": "[", ")": "]", "'": '"', True: "true", False: "false" };
  return JSON.parse(
    python.replace(/[()']|\bTrue\b|\bFalse\b/g, (token) => json[token] ?? "").replace(/,\s*([\]}])/g, "$1"),
  );
}

/** The scalars of one element, and its size. */
function columnsOf(type: Descr, mostBytes: number) {
  const columns: (Column & { littleEndian: boolean })[] = [];
  let offset = 0;
  function add(name: string, descr: Descr): void {
    if (offset > mostBytes) throw new Error("it is shorter than its header says.");
    if (typeof descr !== "string") {
      for (const [field, inner, shape = []] of descr) {
        const path = name ? `${name}.${field}` : field;
        for (let i = 0; i < product(shape); i++) add(shape.length > 0 ? `${path}[${i}]` : path, inner);
      }
      return;
    }
    const [, order, kind, size] = /^([<>|=])(\w)(\d+)$/.exec(descr) ?? [];
    const scalar = SCALARS.find((it) => it.kind === (kind === "b" ? "u" : kind) && it.bytes === Number(size));
    if (scalar) columns.push({ name, scalar, offset, littleEndian: order !== ">" });
    else if (kind !== "V" || size === "0")
      throw new Error(`its type is ${descr}. Save integers or real numbers, with astype().`);
    offset += Number(size);
  }
  add("", type);
  return { columns, bytes: offset };
}

export function readNpy(buffer: ArrayBuffer): Dataset {
  const view = new DataView(buffer);
  if (buffer.byteLength < 12 || MAGIC.some((byte, i) => view.getUint8(i) !== byte)) {
    throw new Error("it is not in NumPy's format. Write it with numpy.save().");
  }
  const [headerAt, headerBytes] =
    view.getUint8(6) === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  const start = headerAt + headerBytes;
  if (start > buffer.byteLength) throw new Error("it is shorter than its header says.");
  const { descr, fortran_order, shape } = parseHeader(new TextDecoder().decode(buffer.slice(headerAt, start)));
  const { columns, bytes } = columnsOf(descr, buffer.byteLength);
  const count = product(shape);
  if (count === 0 || columns.length === 0) throw new Error("it holds no number.");
  if (start + count * bytes > buffer.byteLength) throw new Error("it is shorter than its header says.");

  /** Kernels get the elements in C's order, with the last index the fastest. */
  function storedAt(index: number): number {
    if (!fortran_order) return index;
    let [stored, rest] = [0, index];
    for (const size of shape.toReversed()) [stored, rest] = [stored * size + (rest % size), Math.floor(rest / size)];
    return stored;
  }
  const isStruct = typeof descr !== "string";
  const width = isStruct ? columns.length : product(shape.slice(1));
  return {
    rows: isStruct ? count : count / width,
    width,
    names: isStruct ? columns.map(({ name }) => name) : [],
    shape: shape.toReversed(),
    at(row, column) {
      const { scalar, offset, littleEndian } = columns[isStruct ? column : 0] as (typeof columns)[number];
      return scalar.get(view, start + storedAt(isStruct ? row : row * width + column) * bytes + offset, littleEndian);
    },
    placeOf: (row, column) => `element ${isStruct ? row : row * width + column}`,
  };
}

const codeOf = ({ kind, bytes }: Scalar) => `'${bytes === 1 ? "|" : "<"}${kind}${bytes}'`;
const tuple = (sizes: number[]) => `(${sizes.map((size) => `${size}, `).join("")})`;

/** Padding is left out. A struct becomes a structured array with a field for each member. */
export function writeNpy(table: Table): Blob {
  const { layout, columns, length, bytes } = table;
  const fields = layout.members.map(
    ({ name, scalar, columns }) =>
      `('${name}', ${codeOf(scalar)}${columns.length > 1 ? `, ${tuple([columns.length])}` : ""})`,
  );
  const descr = layout.isStruct ? `[${fields.join(", ")}]` : codeOf((columns[0] as Column).scalar);
  const grid = table.shape.length > 0 ? table.shape.toReversed() : [length];
  const shape = layout.isStruct || columns.length === 1 ? grid : [...grid, columns.length];
  const text = `{'descr': ${descr}, 'fortran_order': False, 'shape': ${tuple(shape)}, }`;
  // Version 3 allows a long header in UTF-8. The data starts at a multiple of 64.
  const encoded = new TextEncoder().encode(text);
  const padding = `${" ".repeat(63 - ((encoded.length + 12) % 64))}\n`;
  const head = [new Uint8Array([...MAGIC, 3, 0]), new Uint32Array([encoded.length + padding.length]), encoded, padding];

  const kept = columns.flatMap(({ offset, scalar }) => Array.from({ length: scalar.bytes }, (_, i) => offset + i));
  if (kept.length === layout.bytes && kept.every((offset, i) => offset === i)) return new Blob([...head, bytes]);
  const packed = new Uint8Array(length * kept.length);
  for (let row = 0, to = 0; row < length; row++) {
    for (const offset of kept) packed[to++] = bytes[row * layout.bytes + offset] as number;
  }
  return new Blob([...head, packed]);
}
