import { expect, test } from "vitest";
import { CATALOG } from "../../../examples/catalog.ts";
import { hasBuiltIn } from "../../../sdk/built-in/build.ts";
import { useGallery } from "./gallery.ts";

const open = useGallery({ browser: "chromium", extension: false });

test("without the extension, each page of the gallery says how to install it and shows its source", async () => {
  // An insecure origin cannot be isolated, so no page reloads.
  const { page, text } = await open("", "example.test");
  const links = await page.$$eval(".cards a", (found) => found.map((link) => link.href));
  expect(links).toHaveLength(CATALOG.length);
  for (const link of links) {
    await page.goto(link);
    expect(await text("#source")).toMatch(/kernel |np\./);
    // The C program's own page speaks for it.
    if (hasBuiltIn() && link.includes("c-program")) continue;
    const notice = `${hasBuiltIn() ? "#built-in" : "#missing"}:not([hidden])`;
    await page.waitForSelector(notice);
    expect(await text(notice)).toContain("./run install");
  }
});
