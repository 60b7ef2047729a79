import { expect, test } from "vitest";
import { readNpy } from "../../sdk/data/index.ts";
import { numpy, rowsOf } from "./rig.ts";

const saved = (array) => numpy(`np.save(out, ${array})`);
const read = (bytes) => readNpy(Uint8Array.from(bytes).buffer);
/** Changes a header without moving the data behind it. */
const edited = (bytes, from, to) => Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");

test.each([
  ["np.arange(6).reshape(2, 3)", "0,1,2,3,4,5", [3, 2]],
  ["np.asfortranarray(np.arange(8, dtype='>f4').reshape(2, 2, 2))", "0,1,2,3,4,5,6,7", [2, 2, 2]],
  ["np.array([True, False])", "1,0", [2]],
  ["np.uint64(2**64 - 1)", "18446744073709551615", []],
])("%s gives its elements in C's order", (array, values, shape) => {
  const dataset = read(saved(array));
  expect([rowsOf(dataset).join(), dataset.shape]).toEqual([values, shape]);
});

test("Python 2's header is read", () => {
  const bytes = saved("np.array([(1.5,), (2,)], [('x', 'f4')])");
  expect(rowsOf(read(edited(bytes, /'x'(.*)\(2,\), } {2}/, "u'x'$1(2L,), }")))).toEqual([[1.5], [2]]);
});

test.each([[["mass (g)", "größe", "x'", `a"b'c`, "True", "2L", "a,]", "a\\b"]], [["質量", "größe"]]])(
  "fields named %j keep their names",
  (names) => {
    const dataset = read(saved(`np.ones(1, [(name, 'f4') for name in ${JSON.stringify(names)}])`));
    expect([dataset.names, rowsOf(dataset)]).toEqual([names, [names.map(() => 1)]]);
  },
);

test("numbers are read from beside text, dates, titles and padding", () => {
  const fields = "[('id', 'U3'), ('a', 'i1'), ('raw', 'S2'), ('day', 'M8[D]'), (('Its title', 'b'), '>f8', 2)]";
  const dataset = read(
    saved(`np.array([('abc', 7, b'x', '2024-01-01', [1.5, 2])] * 2, np.dtype(${fields}, align=True))`),
  );
  expect(dataset.columns.map((column) => dataset.names[column])).toEqual(["a", "b[0]", "b[1]"]);
  expect(rowsOf(dataset).join(" ")).toBe("7,1.5,2 7,1.5,2");
  expect(() => dataset.at(0, 0)).toThrow("its type is <U3");
});

test("what cannot be read is refused with its cause", () => {
  const zeros = saved("np.zeros(4)");
  expect(() => read(saved("np.zeros(4, complex)"))).toThrow("its type is <c16");
  expect(() => read(saved("np.array([1, None])"))).toThrow("of the type |O");
  expect(() => read(zeros.subarray(0, -1))).toThrow("shorter than its header says");
  expect(() => read(edited(zeros, "(4,)", "(-4)"))).toThrow("its header is damaged");
  expect(() => read(edited(zeros, "{", "?"))).toThrow("its header is damaged");
  expect(() => read(Buffer.from("1,2,3,4,5,6,7,8"))).toThrow("not in NumPy's format");
});
