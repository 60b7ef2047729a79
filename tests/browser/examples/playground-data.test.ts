import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readText } from "../../../examples/playground/data/files.ts";
import { compare, fill } from "../../../examples/playground/data/fill.ts";
import { writeCsv, writeNpy } from "../../../examples/playground/data/save.ts";
import { Table, vectorLayout } from "../../../examples/playground/data/table.ts";
import { valuesOf } from "../../../examples/playground/data/values.ts";
import { formatValue, parseNumber, scalarNamed } from "../../../sdk/data/index.ts";
import { numpy } from "../../data/rig.ts";

const { signal } = new AbortController();
const fileOf = (name, ...parts) =>
  new File(
    parts.map((part) => Buffer.from(part)),
    name,
  );

/** struct { char tag; float3 at; } */
const STRUCT = {
  bytes: 32,
  isStruct: true,
  members: [memberAt(0, "tag", "char", 1), memberAt(16, "at", "float", 3)],
};

function memberAt(start, ...vector) {
  const [member] = vectorLayout(...vector).members;
  return { ...member, columns: member.columns.map((column) => ({ ...column, offset: start + column.offset })) };
}

/** A buffer `v` that starts as `text` says. */
async function tableOf(
  text,
  { type = "float", layout = vectorLayout("v", type, 1), length = 4, file, reading, given } = {},
) {
  const context = {
    global: [2, 2],
    group: 1,
    arguments: new Map(given && [["v", given]]),
    data: file ? [file] : [],
    readings: { "in.csv": reading },
    signal,
  };
  const table = new Table("v", layout, new Uint8Array(length * layout.bytes));
  for (const member of layout.members) await fill(table, member, await valuesOf(text, member, layout, context), signal);
  return table;
}
const flat = (table) => Array.from({ length: table.length * table.columns.length }, (_, i) => table.flat(i));
const numbers = async (...given) => flat(await tableOf(...given));

describe("floats", () => {
  const float = scalarNamed("float");
  test.each([
    [16777216, "16777216"],
    [0.1, "0.1"],
    [1 / 3, "0.33333334"],
    [-0, "-0"],
    [1e10, "10000000000"],
    [2 ** 27, "1.3421773e+8"],
    [2 ** -149, "1e-45"],
  ])("%d prints as %s", (value, text) => expect(formatValue(float, Math.fround(value))).toBe(text));
  test("each reads back from its text exactly", () => {
    fc.assert(
      fc.property(fc.float(), (value) => Object.is(Math.fround(Number(parseNumber(formatValue(float, value)))), value)),
      { numRuns: 5000 },
    );
  });
});

describe("a field", () => {
  test.each([
    ["1 -2.5f", "float", [1, -2.5, 1, -2.5]],
    ["1 - 2", "int", [-1, -1, -1, -1]],
    ["(1)-2", "int", [-1, -1, -1, -1]],
    ["x + 10 * y + n", "int", [4, 5, 14, 15]],
    ["i % 2 ? max(i, 2) : 1 << 31", "uint", [2 ** 31, 2, 2 ** 31, 3]],
    ["0xffffffffffffffff, 1", "ulong", [2n ** 64n - 1n, 1n, 2n ** 64n - 1n, 1n]],
  ])("%s fills a buffer of %s", async (text, type, expected) =>
    expect(await numbers(text, { type })).toEqual(expected),
  );

  test.each([
    ["i / 2", "int", "0.5 does not fit the type int, which takes an integer"],
    ["256", "uchar", "256 does not fit the type uchar"],
    ["1e39", "float", "does not fit the type float"],
    ["2 ** 60 + 1", "long", "may have been rounded"],
    ["(i + 3) ** 40 % 7", "int", "is past 2^53"],
    ["i ^ 2", "int", "Write a ** b or xor(a, b)"],
    ["-i ** 2", "int", "is unclear"],
    ["1 2 3 4 5", "int", "has 5 values, and there is room for 4"],
    ["constructor(1)", "int", "not one of the functions"],
    ["i.constructor", "int", "neither a list of numbers nor one formula"],
    ["gone.csv", "int", 'no data file "gone.csv"'],
  ])("%s is refused for %s", (text, type, message) => expect(tableOf(text, { type })).rejects.toThrow(message));

  test("a formula does not round a long", async () => {
    const given = await tableOf("9007199254740993", { type: "long" });
    await expect(tableOf("v[i] - 2 ** 53", { type: "long", given })).rejects.toThrow("v holds 9007199254740993");
  });

  test("no tolerance lets NaN, an infinity or a tiny wrong value pass", async () => {
    const table = await tableOf("nan, 1e-30, inf, 1");
    const expected = { count: 4, at: (i) => [1, 2e-30, 1, Infinity][i] };
    expect(await compare(table, table.layout.members[0], expected, "", signal)).toMatchObject({ wrong: 4 });
  });
});

describe("a CSV file", () => {
  test.each([
    ["a bare column", "1.5\n2\n3\n-4"],
    ["a matrix", "1.5,2\n3,-4\n"],
    ["pandas' index", ",a\n0,1.5\n1,2\n2,3\n3,-4\n"],
    ["a byte-order mark, CRLF and quotes", '\ufeff"v"\r\n"1.5"\r\n2\r\n3\r\n-4\r\n'],
    ["a title, semicolons and decimal commas", "My data;\n\nname;V;\na;1,5;\nb;2;\nc;3;\nd;-4;\n"],
    ["a line of units, and a tab in one cell", "name,v\n,kg\na\tb,1.5\nc,2\nd,3\ne,-4"],
    ["tabs", "id\tv\n1\t1.5\n2\t2\n3\t3\n4\t-4"],
  ])("with %s gives its numbers", async (_, text) => {
    expect(await numbers("in.csv", { file: fileOf("in.csv", text) })).toEqual([1.5, 2, 3, -4]);
  });

  test.each([
    ["1,2\n3,oops", 'in.csv, line 2, column 2: "oops" is not a number'],
    ["1.5,2\n3", "line 2, column 2: the line ends before this column"],
    ["a,b\n1,2\n3,4", "as in in.csv:a for one, or in.csv:* for all"],
    ["v\n1,5\n2,5", 'Line 2, "1,5", holds either one number or several numbers'],
    ["a,b\n1,2,5\n3,4,5", "line 2 has 3 cells under 2 names"],
    ['v\n"1,234"\n2\n3\n4', "could be a fraction or thousands"],
    ["name,v\na,1\nb,2\nc,3\nTotal,6", "line 5 looks like a total"],
    ["1\n2\n3", "in.csv has 3 values, and there is room for 4"],
  ])("%j is refused with its place and cause", async (text, message) => {
    await expect(tableOf("in.csv", { file: fileOf("in.csv", text) })).rejects.toThrow(message);
  });

  test("gives NaN for a missing value in a real type, and an error in an integer one", async () => {
    const file = fileOf("in.csv", "id,v\nA1,NA\nA2,410\nA3,\nA4,7");
    expect(await numbers("in.csv", { file })).toEqual([NaN, 410, NaN, 7]);
    await expect(tableOf("in.csv", { file, type: "int" })).rejects.toThrow("line 2, column 2: the value is missing");
  });

  test("of a project of version 1 does not lose its first row to a header without a question", async () => {
    const given = { file: fileOf("in.csv", "0,1,2\n0.5,1.5,2.5"), reading: { isSettled: true }, length: 3 };
    await expect(tableOf("in.csv", given)).rejects.toThrow("is either the header or data");
  });

  test("whose names are numbers is not read by the wrong column", async () => {
    const given = { file: fileOf("in.csv", "id,1,2\n7,8,9"), reading: { header: true }, length: 1 };
    await expect(tableOf("in.csv:1", given)).rejects.toThrow("one column's name and another's number");
    expect(await numbers('in.csv:"1"', given)).toEqual([8]);
  });

  test("of structs is read back as it was saved", async () => {
    const table = await tableOf("i * 10 + c", { layout: STRUCT });
    const file = new File([await writeCsv(table, signal)], "v.csv");
    expect(await file.text()).toMatch(/^tag,at.x,at.y,at.z\n0,0,1,2\n10,/);
    expect((await tableOf("v.csv", { layout: STRUCT, file })).bytes).toEqual(table.bytes);
  });
});

describe("a .npy file", () => {
  const saved = (array) => fileOf("a.npy", numpy(`np.save(out, ${array})`));

  test("of a padded structured array fills a struct by name", async () => {
    const file = saved("np.array([([1, 2, 3], 7)], np.dtype([('at', 'f8', 3), ('tag', 'i1')], align=True))");
    expect(await numbers("a.npy", { layout: STRUCT, file, length: 1 })).toEqual([7, 1, 2, 3]);
  });

  test.each([
    [vectorLayout("v", "int", 3), "a.tolist()", "[[0, 1, 2], [10, 11, 12]]"],
    [STRUCT, "a['tag'].tolist(), a['at'].tolist()", "[0, 10] [[0.0, 1.0, 2.0], [10.0, 11.0, 12.0]]"],
  ])("that is saved opens in NumPy, without its padding", async (layout, shown, expected) => {
    const bytes = Buffer.from(await writeNpy(await tableOf("i * 10 + c", { layout, length: 2 })).arrayBuffer());
    expect(`${numpy(`a = np.load(io.BytesIO(sys.stdin.buffer.read())); print(${shown})`, bytes)}`.trim()).toBe(
      expected,
    );
  });
});

test.each([
  ["Shift JIS whose last byte is a backslash", fileOf("kernel.cl", "// ", [0x90, 0xab, 0x94, 0x5c], "\nint x;")],
  ["UTF-16", fileOf("kernel.cl", Buffer.from("int x;", "utf16le"))],
])("source in %s is refused by name, with the cure", async (_, given) => {
  await expect(readText(given)).rejects.toThrow(/kernel.cl is not UTF-8 text.*save it as UTF-8/);
});
