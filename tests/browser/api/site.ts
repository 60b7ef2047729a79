/** Serves the cases, and opens pages that run them. */
import { join } from "node:path";
import { build } from "esbuild";
import { ISOLATED, serve } from "../../../tools/browser/serve.ts";

export async function serveCases(morePages = {}) {
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, "in-page.ts")],
    bundle: true,
    write: false,
  });
  const body = '<!doctype html><meta charset="utf-8"><script src="/in-page.js"></script>';
  const script = { body: outputFiles[0].text, headers: ISOLATED };
  return serve({
    root: import.meta.dirname,
    pages: { "/plain": body, "/isolated": { body, headers: ISOLATED }, "/in-page.js": script, ...morePages },
  });
}

/** Each origin's `localStorage`. It holds the mark that lets the next browser use the kernels that are compiled already. */
const storages = new Map();

/** `place` is "plain" or "isolated", with "#worker" to run in that page's Worker. */
export async function openCases(browser, origin, place, mode, prepare = undefined) {
  const page = await browser.newPage();
  await page.goto(`${origin}/${place}`);
  await page.evaluate((items) => void Object.assign(localStorage, items), storages.get(origin) ?? {});
  await prepare?.(page);
  const command = (name, ...values) => page.evaluate((name, values) => globalThis.command(name, values), name, values);
  const lane = await command("start", mode);
  storages.set(origin, await page.evaluate(() => Object.fromEntries(Object.entries(localStorage))));
  return { page, command, lane };
}
