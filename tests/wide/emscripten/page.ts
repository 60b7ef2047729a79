/** Drives the page that the port gives a program. */
import { evaluateUnwatched } from "../../browser/harness/unwatched.ts";

/** Waits for the program in a page or a frame to end. */
export async function ending(page, timeout = 600_000) {
  await page.waitForSelector("#output[data-exit]", { timeout });
  return page.evaluate(() => {
    const [output, errors, status] = ["output", "errors", "status"].map((id) => document.getElementById(id));
    return {
      exit: output.dataset.exit,
      output: output.textContent,
      errors: errors.textContent,
      status: status.textContent,
    };
  });
}

export async function runPage(launched, url) {
  const page = await launched.browser.newPage();
  try {
    await page.goto(url, { timeout: 120_000 });
    return await ending(page);
  } finally {
    await page.close();
  }
}

/** Runs the program in a frame of a Firefox that no automation is watching. The root of its origin must be a page. */
export function runUnwatched(url) {
  const runInFrame = async (src) => {
    const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src }));
    const element = (id) => frame.contentDocument.getElementById(id);
    while (!element("output")?.dataset.exit) await new Promise((resolve) => setTimeout(resolve, 50));
    const [output, errors] = ["output", "errors"].map((id) => element(id).textContent);
    return { exit: element("output").dataset.exit, output, errors };
  };
  return evaluateUnwatched(new URL(url).origin, runInFrame, url);
}

/** The files that the page offers, as text by path. */
export function writtenFiles(page) {
  return page.$$eval("#written a", async (links) =>
    Object.fromEntries(
      await Promise.all(links.map(async (link) => [link.textContent, await (await fetch(link.href)).text()])),
    ),
  );
}
