/**
 * Runs the `js` blocks of Markdown files as modules. A line that ends with `// => TEXT` must log TEXT. A block whose
 * first line is a comment with a file name is served under that name for the next block to use.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";
import { HOST_PROGRAM, launch } from "../../../tools/browser/launch.ts";
import { serve } from "../../../tools/browser/serve.ts";
import { ROOT } from "../../../tools/shell.ts";

/** Defines a test for each sample. `files` are relative to the checkout. */
export function testSamples(files) {
  const blocks = files.flatMap((file) => {
    const text = readFileSync(join(ROOT, file), "utf8");
    return [...text.matchAll(/^```js\n(.*?)^```/gms)].map(({ 1: code, index }) => ({
      place: `${file}:${text.slice(0, index).split("\n").length}`,
      name: /^\/\/ ([\w-]+\.js)\n/.exec(code)?.[1],
      code,
    }));
  });

  async function bundle(contents) {
    const alias = { pagecl: join(ROOT, "build/npm/index.js"), "pagecl/array": join(ROOT, "build/npm/array.js") };
    return (await build({ stdin: { contents, resolveDir: ROOT }, alias, bundle: true, format: "esm", write: false }))
      .outputFiles[0].text;
  }

  const pages = { "/": "<!doctype html><canvas></canvas>" };
  let server;
  let launched;
  beforeAll(async () => {
    for (const { name, code } of blocks) if (name) pages[`/${name}`] = await bundle(code);
    server = await serve({ pages });
    launched = await launch({ browser: "chromium", allow: [server.origin] });
  });
  afterAll(async () => {
    await launched.close();
    await server.close();
  });

  test.each(blocks.filter(({ name }) => !name))("the sample at $place logs what it says", async ({ code }) => {
    const lab = { name: "lab", command: [HOST_PROGRAM, "serve", "--stdio"], sites: [{ origin: server.origin }] };
    const settings = JSON.parse(readFileSync(launched.settingsFile, "utf8"));
    // A machine would show in the other samples' lists of devices.
    writeFileSync(
      launched.settingsFile,
      JSON.stringify({ ...settings, machines: code.includes('"lab"') ? [lab] : [] }),
    );
    pages["/sample.js"] = await bundle(code);
    const page = await launched.browser.newPage();
    await page.setCacheEnabled(false);
    await page.goto(server.origin);
    const logged = await page.evaluate(`(async () => {
    const lines = [];
    const show = (value) => ArrayBuffer.isView(value) ? value.constructor.name + " [" + value.join(", ") + "]" : String(value);
    console.log = (...values) => values[0] === "%s" || lines.push(values.map(show).join(" ").trimEnd());
    await import("/sample.js");
    return lines;
  })()`);
    await page.close();
    const promised = [...code.matchAll(/\/\/ => (.*)$/gm)].map(([, text]) => text);
    expect(promised.length).toBeGreaterThan(0);
    expect(logged).toEqual(promised);
  });
}
