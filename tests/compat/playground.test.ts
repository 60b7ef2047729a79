/** The projects that each release's playground stored, exported and linked to open whole, and give the same data. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { useGallery } from "../browser/examples/gallery.ts";

const open = useGallery({ browser: "chromium" });
const recordOf = (release) => join(import.meta.dirname, release, "playground.json");
const releases = readdirSync(import.meta.dirname).filter((release) => existsSync(recordOf(release)));

/** Runs in the page. Each list in the record is a project's data files. */
async function putStored(stored) {
  const opening = indexedDB.open("pagecl-playground");
  opening.onupgradeneeded = () => opening.result.createObjectStore("projects");
  await new Promise((done) => Object.assign(opening, { onsuccess: done }));
  const transaction = opening.result.transaction("projects", "readwrite");
  for (const [key, value] of Object.entries(stored)) {
    const files = value.map?.(({ name, base64 }) => new File([Uint8Array.fromBase64(base64)], name));
    transaction.objectStore("projects").put(files ?? value, key);
  }
  await new Promise((done) => Object.assign(transaction, { oncomplete: done }));
}

test.each(releases)("release %s's project opens from storage, a link and a file", async (release) => {
  const { stored, link, exported, values } = JSON.parse(readFileSync(recordOf(release), "utf8"));
  const { page, verdict, after, drop, fill, saved } = await open("");
  async function expectSame() {
    expect(await after(() => page.click("#run"))).toMatch(/^✓ Ran a range of 4, and got the 4 expected values/);
    expect(await page.$$eval("#outputs .values", (all) => all.map(({ textContent }) => textContent))).toEqual(values);
    expect(JSON.parse(await saved("Export"))).toMatchObject({ ...JSON.parse(exported), version: expect.any(Number) });
  }
  await page.evaluate(putStored, stored);
  await page.goto(`${page.url()}playground/`);
  expect(await verdict()).toMatch(/^✓ Built/);
  await expectSame();

  // These changes have the project stored anew.
  await fill("#local", "1");
  await fill("#local", "2");
  await expectSame();
  await page.reload();
  await verdict();
  await expectSame();

  await after(() => page.evaluate((link) => location.assign(link), link));
  await expectSame();
  await after(() => drop({ "old.json": exported }));
  await expectSame();
  const exportedAgain = await saved("Export");
  await after(() => drop({ "new.json": exportedAgain }));
  await expectSame();
});
