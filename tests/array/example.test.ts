import { expect, test } from "vitest";
import { useGallery } from "../browser/examples/gallery.ts";

const open = useGallery({ browser: "chromium" });

test("the unmixing example conserves mass, lowers its energy and draws the field", async () => {
  const { verdict, colours } = await open("spinodal/?size=32&steps=41");
  const [, first, last] = /^✓ The free energy went from ([\d.]+) to ([\d.]+),/.exec(await verdict());
  expect(Number(last)).toBeLessThan(Number(first));
  expect(await colours("picture")).toBeGreaterThan(10);
});

test("the clusters example finds the groups of a dropped table, and says what it leaves out or cannot read", async () => {
  const { verdict, colours, after, drop } = await open("clusters/");
  expect(await verdict()).toMatch(/^✓ fruits.csv has 600 rows of 5 numbers, .* left out: kind/);
  expect(await colours("plot")).toBeGreaterThan(10);
  const rows = [0, 0, 0, 0, 9, 9, 9, 20, 20].map((at, i) => `${at},${i};${(at * at) % 7},5;1`);
  const table = ["x;y;same", ...rows, "3,5;;1"].join("\r\n");
  expect(await after(() => drop({ "mine.csv": table }))).toMatch(
    /^✓ mine.csv has 9 rows .* of 4, 3, 2\..* 100%.* out: 1\./,
  );
  expect(await after(() => drop({ "bad.csv": "x,y\n1,2\n3,four\n5,6" }))).toContain('line 3, column 2: "four"');
});
