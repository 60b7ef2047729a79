/** Drives the built gallery as a user does. */
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { type Launched, launch } from "../../../tools/browser/launch.ts";
import { type Server, serve } from "../../../tools/browser/serve.ts";
import { ROOT } from "../../../tools/shell.ts";

const ENDED = "#status:is([data-state=passed], [data-state=failed], [data-state=stopped])";

function driver(page) {
  const text = (selector) => page.$eval(selector, (found) => found.textContent);
  const verdict = async () => {
    await page.waitForSelector(ENDED, { timeout: 170_000 });
    return text("#status");
  };
  return {
    page,
    text,
    verdict,
    rows: (id = "results") =>
      page.$$eval(`#${id} tr`, (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent))),
    fill: (selector, value) =>
      page.$eval(
        selector,
        (input, value) => {
          input.value = value;
          input.dispatchEvent(new Event(input.type === "range" ? "input" : "change"));
        },
        value,
      ),
    drop: (name, bytes) =>
      page.evaluate(
        (name, bytes) => {
          const event = new Event("drop", { bubbles: true, cancelable: true });
          event.dataTransfer = { files: [new File([Uint8Array.from(bytes)], name)] };
          document.body.dispatchEvent(event);
        },
        name,
        [...bytes],
      ),
    /** The verdict that follows `act`. */
    async after(act) {
      await page.$eval("#status", (status) => status.removeAttribute("data-state"));
      await act();
      return verdict();
    },
    /** How many different colours a canvas holds. */
    colours: (id) =>
      page.$eval(`#${id}`, (canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
      }),
  };
}

/** One browser for a test file. The result opens an example; an uncaught error in it fails the test. */
export function useGallery(options) {
  let server: Server;
  let launched: Launched;
  const pages = [];
  const errors = [];
  beforeAll(async () => {
    server = await serve({ root: join(ROOT, "build/examples") });
    const sites = [{ origin: server.originAt("example.test"), top: server.originAt("example.test"), access: "deny" }];
    launched = await launch({ allow: [server.origin], settings: { sites }, ...options });
  });
  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await launched?.close();
    await server?.close();
  });

  return async (path, host = "localhost") => {
    const page = await launched.browser.newPage();
    pages.push(page);
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`${server.originAt(host)}/${path}`, { timeout: 120_000 });
    return driver(page);
  };
}
