import { expect, test } from "vitest";
import { hasBuiltIn } from "../../../sdk/built-in/build.ts";
import { useGallery } from "./gallery.ts";

// PoCL offers one device for each word, so that there is a choice to make.
const open = useGallery({ browser: "firefox", env: { POCL_DEVICES: "pthread pthread" } });

test("the device page lists every device, and runs on the one that is picked", async () => {
  const { verdict, text, after, page } = await open("devices/");
  expect(await verdict()).toMatch(/^✓ PageCL \d/);
  expect(await text("#device option:checked")).toContain(await text("#devices h2"));
  expect(await text("#lane")).toBe("Shared-file lane");
  expect(await page.$$("#devices .card")).toHaveLength(2);
  const second = await page.$eval("#device option:nth-child(2)", (option) => option.value);
  expect(await after(() => page.select("#device", second))).toMatch(/^✓/);
  expect(await page.$eval("#device", (picker) => picker.selectedIndex)).toBe(1);
});

test("a site that the user refused is told so", async () => {
  const { verdict, text } = await open("devices/", "example.test");
  expect(await verdict()).toMatch(hasBuiltIn() ? /^✓/ : /^✗/);
  expect(await text(hasBuiltIn() ? "#refusal" : "#status")).toContain("PAGECL_NOT_ALLOWED");
});

test("the matrix power is right by every method at a size that no tile divides", async () => {
  const { verdict, rows, page } = await open("matrix-power/?size=67");
  expect(await verdict()).toMatch(/^✓ (\d+) of \1 results for 67 × 67/);
  expect((await rows()).map((row) => Number(row.at(-1)) < 1e-4)).toEqual([true, true, true, true, true]);
  expect(await page.$$("#chart .u-series:not(:first-child)")).toHaveLength(2);
});

test("vector addition is exact, and refuses a length of 0 by name", async () => {
  const { verdict, after, fill } = await open("vector-add/?length=100003");
  expect(await verdict()).toMatch(/^✓ 100,003 of 100,003 sums are exact/);
  expect(await after(() => fill("#length", "0"))).toMatch(/^✗ Length: .*1/);
});

test("a float sum stalls where the compensated and double sums go on", async () => {
  const { verdict, rows } = await open("series-sum/");
  expect(await verdict()).toMatch(/^✓/);
  const [, float, compensated, double] = (await rows()).at(-1).map(Number);
  expect(float).toBeCloseTo(15.4037, 3);
  expect(compensated).toBeCloseTo(16.69531137, 5);
  expect(double).toBeCloseTo(16.69531136586, 10);
});

test("channel sums pass 255 on a grid whose sides are not powers of two", async () => {
  const { verdict, rows } = await open("channels/?width=7&height=5");
  expect(await verdict()).toMatch(/^✓ All 35 cells are exact/);
  const sums = (await rows("sums")).flat().map((cell) => cell.trim().split(" ").map(Number));
  const totals = (await rows("totals")).flat().map(Number);
  expect(Math.max(...sums.flat())).toBeGreaterThan(255);
  expect(totals).toEqual(sums.map(([r, g, b, a]) => (r + g + b + a) * 1.5));
});
