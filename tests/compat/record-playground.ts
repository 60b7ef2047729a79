/**
 * `npx tsx tests/compat/record-playground.ts FOLDER tests/compat/COMMIT` makes a project in the playground of the release
 * that is built in FOLDER, and keeps what that stores, exports, links to and computes. `playground.test.ts` opens them.
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { encode } from "fast-png";
import { driver } from "../browser/examples/driver.ts";
import { numpy } from "../data/rig.ts";

const [release, target] = process.argv.slice(2).map((path) => resolve(path));
const { launch } = await import(join(release, "tools/browser/launch.ts"));
const { serve } = await import(join(release, "tools/browser/serve.ts"));

/** The first four tables can be read in more than one way. */
const DATA = {
  "counting.csv": "0\n1\n2\n3\n",
  "pairs.csv": "10,5\n20,5\n",
  "spaced.csv": "v\n1\n2\n\n3\n4\n",
  "labelled.csv": "A1,1\nA2,2\nA3,3\nA4,4\n",
  "named.csv": "Trial;;\n\nname;e;other\nof;kg;m\na;1,5;1\nb;2;1\nc;3;1\nd;-4;1\n;;\n",
  "grid.npy": numpy("np.save(out, np.asfortranarray([[1, 2], [3, 4]], '>i2'))"),
  "tiny.png": encode({ width: 2, height: 2, channels: 3, data: Uint8Array.from({ length: 12 }, (_, i) => i * 20) }),
};
const BUFFERS = [..."abcdefg"];
const SOURCES = {
  "gain.h": "#define GAIN (3 * EXTRA)\n",
  "all.cl": `#include "gain.h"
kernel void other() {}
kernel void all_of(${BUFFERS.map((name) => `global float* ${name}`).join(", ")}, float k) {
  a[get_global_id(0)] += k * GAIN;
}
`,
};

const server = await serve({ root: join(release, "build/examples") });
const launched = await launch({ browser: "chromium", allow: [server.origin] });
try {
  const page = await launched.browser.newPage();
  const { verdict, after, drop, fill, saved } = driver(page);
  await page.goto(`${server.origin}/playground/`);
  await verdict();
  await after(() => fill("#options", "-D EXTRA=2"));
  await after(() => drop({ ...SOURCES, ...DATA }));
  await after(() => page.select("#kernel", "all_of"));
  await fill("#global", "4");
  await fill("#local", "2");
  await fill("[name='k Value']", "0.5");
  await fill("[name='a Expect']", "a[i] + 3");
  for (const [index, file] of Object.keys(DATA).entries()) {
    await fill(`[name='${BUFFERS[index]} Starts as']`, file === "labelled.csv" ? `${file}:2` : file);
  }
  console.log(await after(() => page.click("#run")));
  const values = await page.$$eval("#outputs .values", (all) => all.map(({ textContent }) => textContent));
  const exported = await saved("Export");
  await page.click("#share");
  await page.waitForSelector("#link-row:not([hidden])");
  const link = await page.$eval("#link", ({ value }) => new URL(value).hash);
  const stored = await page.evaluate(`(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open("pagecl-playground"))).transaction("projects").objectStore("projects");
    const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    const plain = async (file) => ({ name: file.name, base64: (await file.bytes()).toBase64() });
    const kept = await Promise.all(values.map((it) => (Array.isArray(it) ? Promise.all(it.map(plain)) : it)));
    return Object.fromEntries(keys.map((key, i) => [key, kept[i]]));
  })()`);
  mkdirSync(target, { recursive: true });
  const record = { stored, link, exported: `${exported}`, values };
  writeFileSync(join(target, "playground.json"), `${JSON.stringify(record, null, 2)}\n`);
} finally {
  await launched.close();
  await server.close();
}
