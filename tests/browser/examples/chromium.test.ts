import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useGallery } from "./gallery.ts";

const open = useGallery({ browser: "chromium" });

test("LU with pivoting has a smaller residual than without", async () => {
  const { verdict, rows } = await open("lu/?size=150");
  expect(await verdict()).toMatch(/^✓/);
  const [pivoted, plain] = (await rows()).map(([, moved, , residual]) => ({
    moved: Number(moved),
    residual: Number(residual),
  }));
  expect(pivoted.moved).toBeGreaterThan(100);
  expect(pivoted.residual).toBeLessThan(plain.residual);
});

test("at 1e-12 doubles draw detail, and floats one colour", async () => {
  const { verdict, colours } = await open("mandelbrot/");
  expect(await verdict()).toMatch(/^✓/);
  expect(await colours("double")).toBeGreaterThan(200);
  expect(await colours("float")).toBe(1);
});

test("the illustration follows its sliders and a dropped photo, and refuses what is no picture", async () => {
  const { verdict, after, fill, drop, colours, page } = await open("illustration/");
  expect(await verdict()).toMatch(/^✓/);
  expect(await colours("after")).toBeGreaterThan(10);
  expect(await after(() => fill("#colours", "3"))).toMatch(/^✓/);
  expect(await colours("after")).toBe(3 + 1);

  expect(await after(() => drop("notes.txt", Buffer.from("text")))).toContain("cannot read notes.txt as a picture");
  const photo = await page.screenshot({ type: "jpeg", clip: { x: 0, y: 0, width: 333, height: 77 } });
  expect(await after(() => drop("photo.jpg", photo))).toMatch(/^✓/);
  expect(await page.$eval("#after", ({ width, height }) => [width, height])).toEqual([333, 77]);
});

test("the playground shows buffers and printf, and tells a wrong expectation from a bad field", async () => {
  const { verdict, after, fill, text, page } = await open("playground/");
  const run = () => after(() => page.click("#run"));
  expect(await verdict()).toMatch(/^✓ Ran a range of 16, and got the 4 expected values. Kernel/);
  expect(await text("#printed")).toContain("work-item 2 wrote 105.0");
  expect(await text("#outputs")).toContain("100, 102.5, 105");
  await fill("[name='a Value']", "3");
  expect(await run()).toContain("✗ y[1] is 103, not 102.5.");
  await fill("[name='a Value']", "three");
  expect(await run()).toBe('✗ float a: "three" is not a number.');
});

test("the playground makes a form for a dropped file, and survives errors and Stop", async () => {
  const { verdict, after, fill, drop, text, page } = await open("playground/");
  const run = () => after(() => page.click("#run"));
  await verdict();
  expect(await after(() => drop("bad.cl", Buffer.from("\n\nkernel void f() { oops = 1; }")))).toMatch(
    /^✗.*line 3.*oops/s,
  );

  const source = readFileSync(new URL("mixed.cl", import.meta.url), "utf8").replaceAll("\n", "\r\n");
  expect(await after(() => drop("mixed.cl", Buffer.from(`\ufeff${source}`)))).toMatch(/^✓ Built/);
  await fill("[name='base Value']", "9007199254740993");
  await fill("[name='steps 2 values']", "10, 1");
  expect(await run()).toMatch(/^✓ Ran/);
  expect(await text("#outputs")).toContain("9007199254740994, 9007199254741004");

  await after(() => page.select("#kernel", "endless"));
  await page.click("#run");
  await page.waitForSelector("#status[data-state=running]");
  expect(await after(() => page.click("#stop"))).toBe("Stopped.");
  await after(() => page.select("#kernel", "mixed"));
  expect(await run()).toMatch(/^✓ Ran/);
});
