/** Drives the page that the port gives a program. */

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

/** The files that the page offers, as text by path. */
export function writtenFiles(page) {
  return page.$$eval("#written a", async (links) =>
    Object.fromEntries(
      await Promise.all(links.map(async (link) => [link.textContent, await (await fetch(link.href)).text()])),
    ),
  );
}
