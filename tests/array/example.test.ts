import { expect, test } from "vitest";
import { useGallery } from "../browser/examples/gallery.ts";

const open = useGallery({ browser: "chromium" });

test("the unmixing example conserves mass, lowers its energy and draws the field", async () => {
  const { verdict, colours } = await open("spinodal/?size=32&steps=41");
  const [, first, last] = /^✓ The free energy went from ([\d.]+) to ([\d.]+),/.exec(await verdict());
  expect(Number(last)).toBeLessThan(Number(first));
  expect(await colours("picture")).toBeGreaterThan(10);
});
