import { expect, test } from "vitest";
import { CATALOG } from "../../../examples/catalog.ts";
import { useGallery } from "./gallery.ts";

const open = useGallery({ browser: "chromium", extension: false });

test("without the extension, each page of the gallery says what to do and still shows its source", async () => {
  const { page, text } = await open("");
  const links = await page.$$eval(".cards a", (found) => found.map((link) => link.href));
  expect(links).toHaveLength(CATALOG.length);
  for (const link of links) {
    await page.goto(link);
    expect(await text("#missing:not([hidden])")).toContain("./run install");
    expect(await text("#source")).toContain("kernel ");
  }
});
