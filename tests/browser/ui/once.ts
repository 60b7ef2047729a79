import { expect, test } from "vitest";
import { eventually, until } from "../harness/rig.ts";
import { ASK, openOptions, openPopup, promptDriver } from "./drivers.ts";

const PENDING = expect.objectContaining({ name: "PAGECL_CONSENT_PENDING" });

export function onceTests(rig) {
  const { press, noPrompt } = promptDriver(rig);
  const tryToCompute = (page) => page.evaluate("outcome(() => cl.clGetPlatformIDs().length > 0)");

  async function allowOnce(page) {
    await page.evaluate(ASK);
    const text = await press("#once");
    expect(await page.evaluate("asked")).toBe(true);
    return text;
  }

  test("it holds through the site's pages, and ends when the tab leaves the site, as the prompt says", async () => {
    const page = await rig.open();
    expect(await allowOnce(page)).toContain("until this tab leaves the site");
    await page.goto(`${rig.site}/globals`);
    expect(await tryToCompute(page)).toBe(true);
    await page.goto(`${rig.other}/`);
    await page.evaluate("history.back()");
    await until(() => page.evaluate(`location.origin === "${rig.site}" && "outcome" in window`).catch(() => false));
    expect(await tryToCompute(page)).toEqual(PENDING);
  });

  test("it ends when the tab shows one of the browser's own pages", async () => {
    const page = await rig.open();
    await allowOnce(page);
    const options = await openOptions(rig);
    await eventually(async () => expect(await options.text("#grants")).toContain(rig.site));
    await page.goto("about:blank");
    await eventually(async () => expect(await options.text("#grants")).toBe(""));
  });

  test("it does not come back when the site is blocked and then forgotten", async () => {
    const page = await rig.open();
    await allowOnce(page);
    const options = await openOptions(rig);
    await options.page.select("#new-access", "deny");
    await options.save(() => options.enter("#new-origin", rig.site));
    await options.save(() => options.page.click("#sites button"));
    await page.reload();
    expect(await tryToCompute(page)).toEqual(PENDING);
  });

  test("the options and the popup list it, and revoking it ends the session", async () => {
    const page = await rig.open();
    await allowOnce(page);
    await page.evaluate("jobs.endless()");
    const options = await openOptions(rig);
    await eventually(async () => expect(await options.text("#grants")).toContain(`${rig.site} Allowed once`));
    await options.page.click("#grants button");
    expect((await page.evaluate("pending"))[0].message).toContain("no longer allows");
    await eventually(async () => expect(await options.text("#grants")).toBe(""));

    await page.bringToFront();
    await allowOnce(page);
    const popup = await openPopup(rig, page);
    await popup.shows("Allowed once, until its tab leaves the site");
    await popup.click("#grants button");
    await popup.shows(/This tab is not computing\s+Options/);
    await popup.close();
    await noPrompt();
    expect(await tryToCompute(page)).toEqual(PENDING);
  });
}
