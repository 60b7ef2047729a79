/** What a user does on a page of the gallery. */

const ENDED = "#status:is([data-state=passed], [data-state=failed], [data-state=stopped])";

export function driver(page) {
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
