/** Drives the built gallery as a user does. */
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { type Launched, launch } from "../../../tools/browser/launch.ts";
import { type Server, serve } from "../../../tools/browser/serve.ts";
import { ROOT } from "../../../tools/shell.ts";
import { ownPages, until } from "../harness/rig.ts";
import { openPopup } from "../ui/drivers.ts";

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
    /** Takes the content of each file by its name. */
    drop: (files) =>
      page.evaluate(
        (files) => {
          const event = new Event("drop", { bubbles: true, cancelable: true });
          event.dataTransfer = { files: files.map(([name, bytes]) => new File([Uint8Array.from(bytes)], name)) };
          document.body.dispatchEvent(event);
        },
        Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
      ),
    /** Presses the button with this text, and gives the file that the page then offers to save. */
    async saved(label, within = "#live") {
      const bytes = await page.$eval(
        within,
        async (box, label) => {
          const file = new Promise((resolve) => {
            HTMLAnchorElement.prototype.click = function () {
              resolve(fetch(this.href));
            };
          });
          [...box.querySelectorAll("button")].find(({ textContent }) => textContent === label).click();
          return (await (await file).bytes()).toBase64();
        },
        label,
      );
      return Buffer.from(bytes, "base64");
    },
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
  let ownPage;
  const pages = [];
  const errors = [];
  beforeAll(async () => {
    server = await serve({ root: join(ROOT, "build/examples") });
    const sites = [{ origin: server.originAt("example.test"), top: server.originAt("example.test"), access: "deny" }];
    launched = await launch({ settings: options.firstRun ? {} : { sites }, ...options });
    if (options.firstRun) ownPage = await until(async () => (await ownPages(launched.browser, "first-run.html"))[0]);
    launched.allow(server.origin);
  });
  afterEach(async () => {
    for (const page of pages.splice(0)) await page.close();
    expect(errors.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await launched?.close();
    await server?.close();
  });

  const open = async (path, host = "localhost") => {
    const page = await launched.browser.newPage();
    pages.push(page);
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`${server.originAt(host)}/${path}`, { timeout: 120_000 });
    return driver(page);
  };
  /** Needs `firstRun`, whose page is the way to the popup. */
  open.stopFromToolbar = async (page) => {
    const popup = await openPopup({ ownPage }, page);
    await popup.shows("Lane");
    await popup.click("#stop");
    await popup.shows("This tab is stopped");
    await popup.close();
  };
  return open;
}
