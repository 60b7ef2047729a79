/** NumPy's .npy format: a magic string, a Python dictionary that describes the array, and its bytes. */
import JSON5 from "json5";
import { type Dataset, upTo } from "./dataset.ts";
import { SCALARS, type Scalar } from "./scalars.ts";

/** A type's code, or a struct's fields as name, type and perhaps shape. A name may come with a title before it. */
type Descr = string | [string | [string, string], Descr, number[]?][];

interface Header {
  descr: Descr;
  fortran_order: boolean;
  shape: number[];
}

/** One value within an element. */
interface Field {
  name: string;
  code: string;
  /** The field's type. It is missing for text, dates and complex numbers. */
  scalar?: Scalar;
  offset: number;
}

const MAGIC = [0x93, ...new TextEncoder().encode("NUMPY")];
const MOST_FIELDS = 2 ** 20;
const SHORT = "it is shorter than its header says.";
const product = (sizes: number[]) => sizes.reduce((a, b) => a * b, 1);

/** Outside its strings, Python's notation differs from JSON5 only in these. Python 2 wrote 2L and u'name'. */
const PYTHON_TOKEN = /u?('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|[()]|True|False|(?<=\d)L/g;
const IN_JSON5: Record<string, string> = { "(": "[", ")": "]", True: "true", False: "false", L: "" };

function parseHeader(python: string): Header {
  const json5 = python.replace(PYTHON_TOKEN, (token, string?: string) => string ?? IN_JSON5[token] ?? "");
  try {
    const header = JSON5.parse<Header>(json5);
    if (header.descr.length > 0 && header.shape.every((size) => Number.isInteger(size) && size >= 0)) return header;
  } catch {}
  throw new Error("its header is damaged. Write it again with numpy.save().");
}

/** The fields of one element, and its size. */
function fieldsOf(type: Descr): { fields: Field[]; bytes: number } {
  const fields: Field[] = [];
  let offset = 0;
  let visited = 0;
  function add(name: string, descr: Descr): void {
    if (++visited > MOST_FIELDS) throw new Error(`an element has more than the limit of ${MOST_FIELDS} fields.`);
    if (typeof descr !== "string") {
      for (const [titled, inner, shape = []] of descr) {
        const own = typeof titled === "string" ? titled : titled[1];
        const path = name ? `${name}.${own}` : own;
        for (let i = 0; i < product(shape); i++) add(shape.length > 0 ? `${path}[${i}]` : path, inner);
      }
      return;
    }
    const [, kind, size] = /^[<>|=](\w)(\d+)(\[\w+\])?$/.exec(descr) ?? [];
    // Python's objects have no size, since a file that has any is a pickle.
    if (!size) throw new Error(`it holds values of the type ${descr}. Save integers or real numbers, with astype().`);
    const scalar = SCALARS.find((it) => it.kind === (kind === "b" ? "u" : kind) && it.bytes === Number(size));
    const isPadding = kind === "V";
    if (!isPadding) fields.push({ name, code: descr, scalar, offset });
    offset += Number(size) * (kind === "U" ? 4 : 1);
  }
  add("", type);
  return { fields, bytes: offset };
}

const notNumbers = (code: string) => new Error(`its type is ${code}. Save integers or real numbers, with astype().`);

/** What a file says of its array, and where the values start. */
export function readNpyHeader(file: Uint8Array): Header & { start: number } {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  if (file.length < 12 || MAGIC.some((byte, i) => file[i] !== byte)) {
    throw new Error("it is not in NumPy's format. Write it with numpy.save().");
  }
  const version = view.getUint8(6);
  const [headerAt, headerBytes] = version === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  const start = headerAt + headerBytes;
  if (start > file.length) throw new Error(SHORT);
  const decoder = new TextDecoder(version < 3 ? "latin1" : "utf-8");
  return { ...parseHeader(decoder.decode(file.subarray(headerAt, start))), start };
}

export const pythonTuple = (sizes: readonly number[]): string => `(${sizes.map((size) => `${size}, `).join("")})`;

/** All that comes before the values. `descr` is in Python's notation. */
export function npyHead(descr: string, shape: readonly number[]): Blob {
  const text = new TextEncoder().encode(
    `{'descr': ${descr}, 'fortran_order': False, 'shape': ${pythonTuple(shape)}, }`,
  );
  // Version 3 allows a long header in UTF-8. The data starts at a multiple of 64.
  const padding = `${" ".repeat(63 - ((text.length + 12) % 64))}\n`;
  return new Blob([Uint8Array.of(...MAGIC, 3, 0), Uint32Array.of(text.length + padding.length), text, padding]);
}

export function readNpy(buffer: ArrayBuffer): Dataset {
  const view = new DataView(buffer);
  const { descr, fortran_order, shape, start } = readNpyHeader(new Uint8Array(buffer));
  const { fields, bytes } = fieldsOf(descr);
  const count = product(shape);
  if (count === 0 || !fields[0]) throw new Error("it holds no number.");
  if (!fields.some(({ scalar }) => scalar)) throw notNumbers(fields[0].code);
  if (start + count * bytes > buffer.byteLength) throw new Error(SHORT);

  /** Kernels get the elements in C's order, with the last index the fastest. */
  function storedAt(index: number): number {
    if (!fortran_order) return index;
    let [stored, rest] = [0, index];
    for (const size of shape.toReversed()) [stored, rest] = [stored * size + (rest % size), Math.floor(rest / size)];
    return stored;
  }
  const isStruct = typeof descr !== "string";
  const width = isStruct ? fields.length : product(shape.slice(1));
  return {
    rows: isStruct ? count : count / width,
    width,
    columns: upTo(width).filter((column) => !isStruct || fields[column]?.scalar),
    names: isStruct ? fields.map(({ name }) => name) : [],
    shape: shape.toReversed(),
    questions: [],
    at(row, column) {
      const { scalar, offset, code } = fields[isStruct ? column : 0] as Field;
      if (!scalar) throw notNumbers(code);
      const element = storedAt(isStruct ? row : row * width + column);
      return scalar.get(view, start + element * bytes + offset, !code.startsWith(">"));
    },
    placeOf: (row, column) => `element ${isStruct ? row : row * width + column}`,
  };
}
