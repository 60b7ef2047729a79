import { expect, test } from "vitest";
import { chromiumOnly, eventually, html, until } from "../harness/rig.ts";
import { openPopup } from "./drivers.ts";

const STOPPED = expect.stringContaining("The user stopped it");
const STILL_STOPPED = { name: "PAGECL_NOT_ALLOWED", message: STOPPED };

export const popupPages = {
  "/run-button": html(`<p id="text">Text</p><button onclick="window.ran = outcome(jobs.twice)">Run</button>`),
  "/reloads-when-lost": html(`<script>
    var started = outcome(() => cl.ready()).then((lane) => {
      cl.addEventListener("lost", () => lane.message || location.reload());
      return lane;
    });
  </script>`),
};

export function popupTests(browser, rig) {
  async function stop(page) {
    const popup = await openPopup(rig, page);
    await popup.shows("Lane");
    await popup.click("#stop");
    await popup.shows("This tab is stopped");
    return popup;
  }

  test("it tells idle from computing, shows the device, lane and memory, and Stop ends an endless kernel while a second tab goes on", async () => {
    rig.allow();
    const bystander = await rig.open();
    await bystander.evaluate("jobs.twice()");
    const page = await rig.open();
    await page.evaluate("cl.open().then((gpu) => { window.large = gpu.buffer(Uint8Array, 3 * 2 ** 20); })");

    const popup = await openPopup(rig, page);
    await popup.shows(/This tab is idle[\s\S]*3 MiB/);
    await page.evaluate("jobs.endless()");
    await popup.shows(/This tab is computing[\s\S]*Lane\s+Shared file\s+Memory\s+3 MiB/);
    await popup.shows(await page.evaluate("held.gpu.device.name"));
    await popup.click("#stop");
    await popup.shows("This tab is stopped");

    const stopped = { name: "PAGECL_SESSION_LOST", message: STOPPED };
    expect(await page.evaluate("pending")).toEqual([stopped, stopped, stopped]);
    expect(await bystander.evaluate("held.buffer.read().then(Array.from)")).toEqual([2, 4, 6]);
    expect(await page.evaluate("outcome(jobs.twice)")).toEqual(STILL_STOPPED);
    await popup.click("#resume");
    await popup.shows("This tab is not computing");
    await popup.close();
    expect(await page.evaluate("jobs.twice()")).toEqual([2, 4, 6]);
  });

  test("a stopped tab goes on when the user presses one of its buttons, and not for a script's click", async () => {
    rig.allow();
    const page = await rig.open("/run-button");
    await page.evaluate("cl.ready()");
    await (await stop(page)).close();
    await page.click("#text");
    expect(await page.evaluate("document.querySelector('button').click(), ran")).toEqual(STILL_STOPPED);
    await page.click("button");
    expect(await page.evaluate("ran")).toEqual([2, 4, 6]);
  });

  test("a stopped tab goes on when the user reloads it, and not when it reloads itself", async () => {
    rig.allow();
    const page = await rig.open("/reloads-when-lost");
    await page.evaluate("started");
    await (await stop(page)).close();
    await eventually(async () => expect(await page.evaluate("started")).toEqual(STILL_STOPPED));
    await rig.ownPage.evaluate(async (origin) => {
      await chrome.tabs.reload((await chrome.tabs.query({})).find(({ url }) => url?.startsWith(origin)).id);
    }, rig.site);
    await eventually(async () => expect(await page.evaluate("started")).toMatchObject({ name: "shared" }));
  });

  chromiumOnly(browser, "Firefox has no Document-Isolation-Policy", () => {
    test("a page that has lost a second in blocking calls is offered isolation, which one click turns on", async () => {
      rig.allow();
      const page = await rig.open();
      const warnings = [];
      page.on("console", (message) => warnings.push(message.text()));
      await page.evaluate("void (window.queue = cl.open().then(({ queue }) => queue))");
      await until(async () => {
        await page.evaluate("queue.then((queue) => { for (let call = 0; call < 50; call++) cl.clFinish(queue); })");
        return warnings.length > 0;
      });
      expect(warnings).toEqual([expect.stringContaining("Turn on and reload")]);
      const popup = await openPopup(rig, page);
      await popup.shows("lost over a second");
      await popup.click("#slow-offers button");
      await eventually(async () => expect(await page.evaluate("crossOriginIsolated")).toBe(true));
      expect(rig.readSettings().sites).toMatchObject([{ origin: rig.site, access: "allow", isolate: true }]);
    });
  });
}
