import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readCsv } from "../../sdk/data/index.ts";
import { numpy, rowsOf } from "./rig.ts";

const pandas = (name) => readFileSync(new URL(`pandas/${name}.csv`, import.meta.url), "utf8");
const openQuestions = ({ questions }) => questions.filter(({ isOpen }) => isOpen).map(({ name }) => name);

/** The rows as text, such as "1 2; 3 4". Where the first column holds labels, it is left out. */
function read(text, answers?) {
  const dataset = readCsv(text, answers);
  expect(openQuestions(dataset)).toEqual([]);
  const hasLabels = /^(A\d|Oslo)\b/m.test(text);
  return rowsOf(dataset, dataset.columns.slice(hasLabels ? 1 : 0))
    .map((row) => row.join(" "))
    .join("; ");
}

test.each([
  ["default", "0.5 1 2.5; 3.5 4 5.5"],
  ["default-no-index", "0.5 1 2.5; 3.5 4 5.5"],
  ["years", "5 7; 6 8"],
  ["first-missing", "NaN; 410"],
  ["booleans", "1; 0"],
  ["one-column-gaps", "NaN; 2; NaN"],
  ["gaps", "1.5 4; NaN NaN; 3 6"],
  ["gaps-indexed", "1.5 4; NaN NaN; 3 6"],
  ["gaps-european", "1.5 4; NaN NaN; 3 6"],
  ["read-back", "1.5 4; NaN NaN; 3 6"],
])("pandas' %s.csv is read without a question", (name, rows) => expect(read(pandas(name))).toBe(rows));

test.each([
  ["", []],
  [", fmt='%8.2f'", []],
  [", header='x y', footer='the end'", ["x", "y"]],
  [", header='Run 7\\nx,y', delimiter=','", ["x", "y"]],
])("numpy.savetxt(%s) is read", (options, names) => {
  const text = `${numpy(`np.savetxt(out, [[0, -1.5], [np.nan, 250]]${options})`)}`;
  expect([read(text), readCsv(text).names]).toEqual(["0 -1.5; NaN 250", names]);
});

test.each([
  ["1,2,3\n4,5,6", "1 2 3; 4 5 6"],
  ["id,weight\nA1,400\nA2,\nA3,#N/A\nA4,5", "400; NaN; NaN; 5"],
  ["A1,NA\nA2,410", "NaN; 410"],
  ["NA\n1\n2", "NaN; 1; 2"],
  ["a,b\n,\n1,2\n\n3,4\n\n", "NaN NaN; 1 2; 3 4"],
  ["1.5,2,\n3,4,\n", "1.5 2; 3 4"],
  ["Population\n\ncity,2023,2024\nOslo,5,7", "5 7"],
  ["My data;\n\nt;v\n[s];[m]\n1;2,5", "1 2.5"],
  ["v\r\r\n1\r\r\n2\r\r\n", "1; 2"],
  ["a;b\n1\u00a0200,5;3'000", "1200.5 3000"],
  ["a|b\n1|2", "1 2"],
])("%j is read without a question", (text, rows) => expect(read(text)).toBe(rows));

test.each([
  [pandas("integers-no-index").replaceAll(",", ";"), "header", "7 8; 9 10", "0 1; 7 8; 9 10"],
  [pandas("series-no-index"), "header", "7; 8; 9", "0; 7; 8; 9"],
  ["A1,10,20\nA2,1,2", "header", "1 2", "10 20; 1 2"],
  ["2023;2024\n5;6", "header", "5 6", "2023 2024; 5 6"],
  ["400,500\n0.1,0.2", "header", "0.1 0.2", "400 500; 0.1 0.2"],
  ["10,5\n20,5", "oneColumn", "10.5; 20.5", "10 5; 20 5"],
  ["1 250\n2 500", "oneColumn", "1250; 2500", "1 250; 2 500"],
  ["v\n1\n\n3\n", "emptyRows", "1; NaN; 3", "1; 3"],
  ["a,b\n1,2\n,\n", "emptyRows", "1 2; NaN NaN", "1 2"],
  ["A1,\nA2,410", "title", "410", "NaN; 410"],
])("%j gets the question %s, and is read by its answer", (text, name, ifYes, ifNo) => {
  expect(openQuestions(readCsv(text))).toContain(name);
  const others = name === "title" ? { header: false } : {};
  expect([true, false].map((answer) => read(text, { ...others, [name]: answer }))).toEqual([ifYes, ifNo]);
});

test("a row of words under the names is not dropped as units without a question", () => {
  const text = "id,weight\nA1,n.d.\nA2,410";
  expect(openQuestions(readCsv(text))).toEqual(["units"]);
  expect(read(text, { units: true })).toBe("410");
  expect(() => read(text, { units: false })).toThrow('"n.d." is not a number');
});

test("the header can be switched against the reader's own choice", () => {
  expect(read(pandas("years"), { header: false })).toBe("2023 2024; 5 7; 6 8");
  expect(readCsv("5,3,1\n4,5,6", { header: true })).toMatchObject({ names: ["5", "3", "1"], rows: 1 });
});

test("a cell's place counts the lines within quotes", () => {
  expect(readCsv('note,v\n"two\nlines",1\nx,2').placeOf(1, 1)).toBe("line 4, column 2");
});

test("under named columns, every row keeps its place or the reader asks", () => {
  const cell = fc.oneof(fc.constantFrom("", "NA"), fc.integer({ min: -9, max: 2500 }).map(String), fc.constant("0.25"));
  const table = fc.integer({ min: 1, max: 3 }).chain((width) => {
    return fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 5 });
  });
  const keepsRows = (rows, delimiter) => {
    fc.pre(rows.flat().some((text) => /\d/.test(text)));
    const lines = [["a", "b", "c"].slice(0, rows[0].length), ...rows].map((cells) => cells.join(delimiter) || '""');
    const dataset = readCsv(lines.join("\n"));
    fc.pre(openQuestions(dataset).length === 0);
    expect(rowsOf(dataset)).toEqual(rows.map((cells) => cells.map(Number.parseFloat)));
  };
  fc.assert(fc.property(table, fc.constantFrom(",", ";", "\t"), keepsRows), { numRuns: 3000, seed: 1 });
});
