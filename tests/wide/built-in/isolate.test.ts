/** `isolate()`, and the page that the port gives a C program, on a host that sets no headers. */
import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BROWSERS } from "../../../tools/browser/launch.ts";
import { emscripten, PORT } from "../../../tools/emscripten.ts";
import { ROOT } from "../../../tools/shell.ts";
import { ending } from "../emscripten/page.ts";
import { NPM } from "./rig.ts";
import { isCompiler, useHost, useVisitor } from "./visitor.ts";

const site = mkdtempSync(join(tmpdir(), "pagecl-site-"));
const pageThat = (code) => `<script type="module">
  import { isolate, load } from "/npm/index.js";
  const outcome = await (async () => { ${code} })();
  document.body.append(Object.assign(document.createElement("output"), { textContent: outcome }));
</script><body>`;
const ASKS = pageThat("return isolate()");
const host = useHost(site, {
  "/app/blocks.html": pageThat("await isolate(); return (await load()).clGetPlatformIDs().length"),
  "/app/plain.html": pageThat("return crossOriginIsolated"),
  "/app/asks.html": ASKS,
  "/app/framed.html": '<iframe src="asks.html"></iframe>',
  "/no-file/asks.html": ASKS,
  "/useless/asks.html": ASKS,
  "/useless/pagecl-isolate.js": "",
  "/own/asks.html": pageThat(`await navigator.serviceWorker.register("own.js");
    await navigator.serviceWorker.ready;
    return [await isolate(), (await navigator.serviceWorker.getRegistration()).active.scriptURL.split("/").at(-1)]`),
  "/own/own.js": "",
  "/own/pagecl-isolate.js": "",
});

beforeAll(() => {
  cpSync(NPM, join(site, "npm"), { recursive: true });
  cpSync(join(NPM, "pagecl-isolate.js"), join(site, "app/pagecl-isolate.js"));
});
afterAll(() => rmSync(site, { recursive: true }));

describe.each(BROWSERS)("isolate() in %s", (browser) => {
  const visit = useVisitor(host, { browser });
  const shown = async (page) => (await page.waitForSelector("output")).evaluate(({ textContent }) => textContent);
  /** What the page shows, and how often it was loaded. */
  async function outcome(path, options = {}) {
    const { page } = await visit(path, options);
    return [await shown(page), host.asked.filter((asked) => asked === `/${path}`).length];
  }

  test("one reload lets calls block, with the package in another folder, and leaves other pages as they are", async () => {
    expect(await outcome("app/blocks.html")).toEqual(["1", 2]);
    expect(await outcome("app/blocks.html")).toEqual(["1", 1]);
    expect(await outcome("app/plain.html")).toEqual(["false", 1]);
  });

  test("it does nothing on an insecure origin, without its file, in a frame, or beside the site's own service worker", async () => {
    expect(await outcome("app/asks.html", { name: "example.test" })).toEqual(["false", 1]);
    expect(await outcome("no-file/asks.html")).toEqual(["false", 1]);
    expect(await outcome("own/asks.html")).toEqual(["false,own.js", 1]);
    const { page } = await visit("app/framed.html");
    expect(await shown(await page.waitForFrame((it) => it.url().endsWith("asks.html")))).toBe("false");
  });

  test("a reload that does not help is not repeated", async () => {
    expect(await outcome("useless/asks.html")).toEqual(["false", 2]);
    expect(await outcome("useless/asks.html")).toEqual(["false", 1]);
  });
});

describe("a C program's page", () => {
  const visit = useVisitor(host, { browser: "chromium" });
  const link = (output, ...flags) =>
    emscripten(
      "emcc",
      ["collatz.c", "--embed-file", "collatz.cl", ...flags, "-o", join(site, output)],
      join(ROOT, "examples/c-program"),
    );
  const RIGHT = { exit: "0", output: expect.stringContaining("starts at 871 and has 178 steps") };
  beforeAll(async () => {
    for (const folder of ["c", "bare"]) mkdirSync(join(site, folder));
    await Promise.all([
      link("c/blocks.html", PORT),
      link("c/suspends.html", PORT, "-sJSPI"),
      link("bare/blocks.html", `${PORT}:built_in=none`),
    ]);
  });

  test("says that a download failed, retries, and saves kernels that spare visitors the compiler", async () => {
    host.refuses = isCompiler;
    const { page, saved } = await visit("c/blocks.html?args=1000");
    expect(JSON.stringify(await ending(page, 60_000))).toContain("could not be fetched");
    host.refuses = () => false;
    await page.click("#run");
    expect(await ending(page, 60_000)).toMatchObject(RIGHT);

    writeFileSync(join(site, "c/suspends.kernels"), await saved("save its compiled kernels"));
    // Another origin has kept nothing. It cannot be isolated either, which JSPI does not need.
    const other = await visit("c/suspends.html?args=1000", { name: "example.test" });
    expect(await ending(other.page, 60_000)).toMatchObject(RIGHT);
    expect(host.asked.filter(isCompiler)).toEqual([]);
  });

  test("says what to do if it blocks and cannot be isolated", async () => {
    const { page } = await visit("c/blocks.html", { name: "example.test" });
    expect((await ending(page, 60_000)).status).toMatch(/https or from localhost.*require-corp.*-sJSPI/s);
  });

  test("with built_in=none it brings no files, and says what to install", async () => {
    expect(existsSync(join(site, "bare/pagecl-built-in"))).toBe(false);
    const { text } = await visit("bare/blocks.html");
    expect(await text("#missing:not([hidden])")).toMatch(/needs PageCL.*host.*extension.*driver/s);
  });
});
