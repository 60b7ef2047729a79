import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addFrame, eventually, html, until } from "../harness/rig.ts";

export const optionsPages = {
  "/globals": html(`<script>
    var found = ["cl", "pagecl", "webcl", "WebCLBuffer", Symbol.for("pagecl.off")].filter((name) => name in window);
  </script>`),
};

export function optionsTests(browser, rig) {
  async function openOptions() {
    await rig.ownPage.evaluate("chrome.tabs.create({ url: 'options.html' })");
    const page = await until(async () => (await rig.ownPages("options.html"))[0]);
    const text = (selector) => page.evaluate((selector) => document.querySelector(selector).textContent, selector);
    await eventually(async () => expect(await text("#version")).not.toBe(""));
    /** Does what changes a setting, and waits until the page says that it is saved. */
    const save = async (input) => {
      await page.bringToFront();
      await page.evaluate("document.querySelector('#saved').replaceChildren()");
      await input();
      await eventually(async () => expect(await text("#saved")).toBe("Saved"));
    };
    const enter = async (selector, value) => {
      await page.evaluate((selector) => document.querySelector(selector).select(), selector);
      await page.type(selector, `${value}\n`);
    };
    return { page, text, save, enter };
  }

  test("a site that is typed in is granted, and forgetting it ends its live session", async () => {
    const { page, save, enter, text } = await openOptions();
    await enter("#new-origin", "example.test");
    await eventually(async () => expect(await text("#problem")).toContain("https://"));
    await save(() => enter("#new-origin", `${rig.site.toUpperCase()}/some/page`));
    expect(await text("#sites")).toContain(rig.site);

    const site = await rig.open();
    await site.evaluate("jobs.endless()");
    await save(() => page.click("#sites button"));
    expect((await site.evaluate("pending"))[0].name).toBe("PAGECL_SESSION_LOST");
    expect(rig.readSettings().sites).toEqual([]);
  });

  test("a site that is off has no globals in any frame and gets no session, until it is on again", async () => {
    rig.allow();
    const { page, save } = await openOptions();
    await save(() => page.select("#sites select", "off"));
    const site = await rig.open("/globals");
    expect(await site.evaluate("found.length")).toBe(0);
    expect(await (await addFrame(site, { srcdoc: "<p>inner" })).evaluate("'pagecl' in window")).toBe(false);
    const answer = await site.evaluate(() => {
      const { send, take } = rawChannel(1000);
      send({ type: "open" });
      return take();
    });
    expect(answer).toMatchObject({ type: "closed", name: "PAGECL_NOT_ALLOWED" });
    expect(await (await rig.open("/globals", rig.other)).evaluate("found")).toContain("pagecl");

    await save(() => page.select("#sites select", "allow"));
    await site.reload();
    expect(await site.evaluate("found")).toContain("pagecl");
  });

  test("the forced port lane and a limit hold for the next session, and a bad limit is refused", async () => {
    rig.allow();
    const { page, save, enter, text } = await openOptions();
    await save(() => page.click("#force-port"));
    await enter("#memoryBytes", "0");
    await eventually(async () => expect(await text("#problem")).toContain("whole number from 1"));
    await save(() => enter("#memoryBytes", "1"));

    const site = await rig.open();
    expect(await site.evaluate("cl.ready().then(({ name }) => name)")).toBe("port");
    const error = await site.evaluate("outcome(async () => (await cl.open()).buffer(Uint8Array, 2 ** 21).read())");
    expect(error.message).toMatch(/limit/);
  });

  test("a damaged settings file is reported and kept", async () => {
    writeFileSync(rig.launched.settingsFile, "{ <b>damaged");
    const { text } = await openOptions();
    expect(await text("#problem")).toContain("settings.json");
    expect(readFileSync(rig.launched.settingsFile, "utf8")).toBe("{ <b>damaged");
  });

  if (browser !== "chromium") return;
  test("fast blocking isolates that site alone", async () => {
    rig.allow();
    const { page, save } = await openOptions();
    const isIsolated = async (origin) => (await rig.open("/", origin)).evaluate("crossOriginIsolated");
    await save(() => page.click("#sites input"));
    expect([await isIsolated(rig.site), await isIsolated(rig.other)]).toEqual([true, false]);
    await save(() => page.click("#sites input"));
    expect(await isIsolated(rig.site)).toBe(false);
  });
}
