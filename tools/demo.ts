/**
 * `./run demo [--browser chromium|firefox] [--headless] [--no-build]`
 *
 * Opens the gallery on the matrix example, in a browser with a throwaway profile. Without a display it prints the
 * example's table instead, and fails unless every result checks.
 */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "puppeteer-core";
import { BROWSERS, type BrowserName, launch } from "./browser/launch.ts";
import { ISOLATED, serve } from "./browser/serve.ts";
import { npmProgram, ROOT, run } from "./shell.ts";

function readOptions(): { name: BrowserName; headless: boolean; build: boolean } {
  const { values } = parseArgs({
    options: {
      browser: { type: "string", default: "chromium" },
      headless: { type: "boolean" },
      "no-build": { type: "boolean" },
    },
  });
  const name = BROWSERS.find((known) => known === values.browser);
  if (!name) throw new Error(`--browser takes ${BROWSERS.join(" or ")}, not "${values.browser}".`);
  const hasDisplay = Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  return { name, headless: values.headless ?? !hasDisplay, build: !values["no-build"] };
}

function formatTable(rows: string[][]): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number) => (column === 0 ? cell.padEnd(width(0)) : cell.padStart(width(column)));
  return rows.map((row) => row.map(pad).join("   ")).join("\n");
}

/** Waits for the example to end, prints what it shows, and tells whether it passed. */
async function printResults(page: Page): Promise<boolean> {
  const ended = "#status:is([data-state=passed], [data-state=failed]), #missing:not([hidden])";
  await page.waitForSelector(ended, { timeout: 600_000 });
  const text = (selector: string) => page.$$eval(selector, (found) => found[0]?.textContent ?? "none");
  if (await page.$("#missing:not([hidden]), #built-in:not([hidden])"))
    throw new Error(`The extension did not work in the browser. ${await text("#refusal")}`);

  const rows = await page.$$eval("#live .table tr", (found) =>
    found.map((row) => [...row.cells].map((cell) => cell.textContent ?? "")),
  );
  console.log(`Device: ${await text("#device option:checked")}\n${await text("#lane")}\n`);
  if (rows.length > 1) console.log(`${formatTable(rows)}\n`);
  console.log(await text("#status"));
  return (await page.$("#status[data-state=passed]")) !== null;
}

async function demo(): Promise<boolean> {
  const { name, headless, build } = readOptions();
  if (build) run(npmProgram("tsx"), ["tools/build.ts"]);
  // Isolation gives the blocking calls their quick way to wait.
  await using server = await serve({ root: join(ROOT, "build/examples"), headers: ISOLATED });
  const args = name === "chromium" ? ["--window-size=1280,960"] : [];
  const settings = { unsafeBarriers: false };
  await using launched = await launch({ browser: name, headless, args, settings, allow: [server.origin] });
  const { browser, home } = launched;
  // At Ctrl-C, Puppeteer kills the browser and exits at once.
  process.once("exit", () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  const closed = new Promise((resolve) => browser.once("disconnected", resolve));
  const page = (await browser.pages())[0] ?? (await browser.newPage());
  await page.goto(`${server.origin}/matrix-power/`);
  if (!headless) {
    console.log(`The gallery is open at ${server.origin}/. Close the window to end the demo.`);
    await closed;
    return true;
  }
  console.log(`Running the matrix power example in headless ${await browser.version()}.`);
  return await printResults(page);
}

try {
  process.exitCode = (await demo()) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
