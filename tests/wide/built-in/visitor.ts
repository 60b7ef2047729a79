/** A static host that sets no headers, and a visitor who has installed nothing. */
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { CATALOG } from "../../../examples/catalog.ts";
import { launch } from "../../../tools/browser/launch.ts";
import { serve } from "../../../tools/browser/serve.ts";
import { ROOT } from "../../../tools/shell.ts";
import { driver } from "../../browser/examples/driver.ts";

export const GALLERY = join(ROOT, "build/examples");
/** The pages of the gallery that give a verdict. */
export const EXAMPLES = CATALOG.map(({ folder }) => folder).filter((folder) => folder !== "c-program");

export const isCompiler = (path) => /built-in\/.*\.bin$/.test(path);

/** `asked` has the paths of the requests, and those that `refuses` picks are not found. */
export function useHost(root, pages = {}) {
  const host = { asked: [], refuses: (_path) => false, server: undefined };
  const get = (_, path) => {
    if (path !== "/favicon.ico") host.asked.push(path);
    if (host.refuses(path)) throw new Error("refused");
    return pages[path];
  };
  beforeAll(async () => {
    host.server = await serve({ root, pages: new Proxy({}, { get }) });
  });
  afterEach(() => {
    host.refuses = () => false;
  });
  afterAll(() => host.server?.close());
  return host;
}

/** The result opens a page in the place of the last one. An uncaught error in it fails the test. */
export function useVisitor(host, { browser, isRefused = false, args = [] }) {
  let launched;
  let page;
  const errors = [];
  beforeAll(async () => {
    const { origin } = host.server;
    const settings = { sites: [{ origin, top: origin, access: "deny" }] };
    launched = await launch({ browser, extension: isRefused, settings, args });
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(() => launched?.close());

  return async (path, { name = "localhost", cores = 0 } = {}) => {
    await page?.close();
    page = await launched.browser.newPage();
    page.on("pageerror", (error) => errors.push(error.message));
    if (cores)
      await page.evaluateOnNewDocument(`Object.defineProperty(navigator, "hardwareConcurrency", { value: ${cores} })`);
    host.asked.length = 0;
    await page.goto(`${host.server.originAt(name)}/${path}`, { timeout: 120_000 });
    return driver(page);
  };
}
