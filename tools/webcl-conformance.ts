/** Runs a checkout of KhronosGroup/WebCL-conformance, unchanged and in its strict mode, in a real browser. */
import { existsSync, readFileSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { parseArgs } from "node:util";
import type { Page } from "puppeteer-core";
import { BROWSERS, type BrowserName, launch } from "./browser/launch.ts";
import { serve } from "./browser/serve.ts";

const USAGE = `usage: npx tsx tools/webcl-conformance.ts CHECKOUT [--browser chromium|firefox] [--only REGEX] [--platform N]

Runs the suite's pages in both browsers, or in the one given, on the first device of platform N (default 0).
--only keeps the pages whose path matches. The exit status is 1 if a page fails.`;

const LIST = "00_test_list.txt";
const HARNESS = "/pagecl-harness.html";
const NOT_OFFERED = /\/(KHR_gl_sharing|WEBCL_html_video)\//;
const PAGE_SECONDS = 180;

interface Outcome {
  passed: number;
  failures: string[];
}

declare function runPage(path: string): Promise<Outcome>;

function listPages(checkout: string, list: string): string[] {
  return readFileSync(join(checkout, list), "utf8")
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line !== "" && !/^(#|;|\/\/)/.test(line))
    .map((line) => posix.join(posix.dirname(list), line))
    .flatMap((path) => (path.endsWith(".txt") ? listPages(checkout, path) : [path]));
}

async function judge(tab: Page, harness: string, path: string): Promise<Outcome> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`The page did not finish in ${PAGE_SECONDS} s.`)), PAGE_SECONDS * 1000);
  });
  try {
    await tab.goto(harness, { timeout: PAGE_SECONDS * 1000 });
    return await Promise.race([tab.evaluate((page) => runPage(page), `/${path}`), late]);
  } catch (error) {
    return { passed: 0, failures: [String(error)] };
  } finally {
    clearTimeout(timer);
  }
}

/** Prints a line for each page and a total for each part of the suite. Returns the number of pages that failed. */
async function runSuite(name: BrowserName, origin: string, platform: string, pages: string[]): Promise<number> {
  await using launched = await launch({ browser: name, allow: [origin] });
  const totals = new Map<string, { pages: number; passed: number }>();
  let failed = 0;
  for (const path of pages) {
    const tab = await launched.browser.newPage();
    const { passed, failures } = await judge(tab, `${origin}${HARNESS}?platform=${platform}`, path);
    await tab.close();
    const ok = failures.length === 0;
    console.log(`${ok ? "pass" : "FAIL"} ${path} (${passed} of ${passed + failures.length} checks)`);
    for (const failure of failures) console.log(`       ${failure}`);

    const part = /\/extension\/([^/]+)/.exec(path)?.[1] ?? "core";
    const total = totals.get(part) ?? { pages: 0, passed: 0 };
    totals.set(part, { pages: total.pages + 1, passed: total.passed + Number(ok) });
    failed += Number(!ok);
  }
  for (const [part, total] of totals) console.log(`${name}, ${part}: ${total.passed} of ${total.pages} pages pass`);
  return failed;
}

function refuse(message: string): never {
  console.error(`${message}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: { browser: { type: "string" }, only: { type: "string" }, platform: { type: "string" } },
    });
    const [folder] = positionals;
    if (folder === undefined || positionals.length > 1) throw new Error("Give the path of one checkout.");
    const checkout = resolve(folder);
    if (!existsSync(join(checkout, "resources/cl_global.js"))) {
      throw new Error(`${checkout} is not a checkout of KhronosGroup/WebCL-conformance.`);
    }
    const browsers = BROWSERS.filter((name) => name === (values.browser ?? name));
    if (browsers.length === 0) throw new Error(`--browser is ${BROWSERS.join(" or ")}, not ${values.browser}.`);
    const platform = values.platform ?? "0";
    if (!/^\d+$/.test(platform)) throw new Error(`--platform is a number, not ${platform}.`);
    const only = new RegExp(values.only ?? "");
    const pages = listPages(checkout, LIST).filter((path) => only.test(path) && !NOT_OFFERED.test(path));
    if (pages.length === 0) throw new Error(`No page matches ${only}.`);
    return { checkout, browsers, platform, pages };
  } catch (error) {
    return refuse((error as Error).message);
  }
}

const { checkout, browsers, platform, pages } = readArguments();
const harness = readFileSync(join(import.meta.dirname, "webcl-conformance.html"));
await using server = await serve({ root: checkout, pages: { [HARNESS]: harness } });
for (const name of browsers) {
  if ((await runSuite(name, server.origin, platform, pages)) > 0) process.exitCode = 1;
}
