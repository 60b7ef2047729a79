import { expect, test } from "vitest";
import { eventually } from "../harness/rig.ts";

export function popupTests(rig) {
  /** Opens the real popup over a tab. A driver cannot attach to it in Firefox, but the extension's pages can see it. */
  async function openPopup(page) {
    await page.bringToFront();
    await rig.ownPage.evaluate("chrome.action.openPopup()");
    const run = (code) => rig.ownPage.evaluate(`chrome.extension.getViews({ type: "popup" })[0].${code}`);
    return {
      shows: (pattern) => eventually(async () => expect(await run("document.body.innerText")).toMatch(pattern)),
      run,
    };
  }

  test("it shows the device, lane and memory, and Stop ends an endless kernel while a second tab goes on", async () => {
    rig.allow();
    const bystander = await rig.open();
    await bystander.evaluate("jobs.twice()");
    const page = await rig.open();
    await page.evaluate("cl.open().then((gpu) => { window.large = gpu.buffer(Uint8Array, 3 * 2 ** 20); })");
    await page.evaluate("jobs.endless()");

    const popup = await openPopup(page);
    await popup.shows(/This tab is computing[\s\S]*Lane\s+Shared file\s+Memory\s+3 MiB/);
    await popup.shows(await page.evaluate("held.gpu.device.name"));
    await popup.run("document.querySelector('#stop').click()");
    await popup.shows("This tab is not computing");
    await popup.run("close()");

    const stopped = { name: "PAGECL_SESSION_LOST", message: expect.stringContaining("The user stopped it") };
    expect(await page.evaluate("pending")).toEqual([stopped, stopped, stopped]);
    expect(await bystander.evaluate("held.buffer.read().then(Array.from)")).toEqual([2, 4, 6]);
    expect(await page.evaluate("jobs.twice()")).toEqual([2, 4, 6]);
  });
}
