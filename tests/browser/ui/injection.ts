import { expect, test } from "vitest";
import { eventually, until } from "../harness/rig.ts";
import { openOptions, openPopup } from "./drivers.ts";

export const FIRST_CALL = {
  body: '<script nonce="own">var platforms = window.pagecl && cl.clGetPlatformIDs().length</script>',
  headers: { "Content-Security-Policy": "default-src 'none'; script-src 'nonce-own'" },
};

export const injectionPages = { "/first-call": FIRST_CALL };

/** The content script answers a "close" at once. */
const hasContentScript = (page) =>
  page.evaluate(() => {
    const { send, received } = rawChannel(1000);
    send({ type: "open" });
    send({ type: "close" });
    return received.length > 0;
  });

export function injectionTests(rig) {
  test("no site gets a script until the toolbar button turns it on, and then its first script computes", async () => {
    await until(() => rig.ownPage.evaluate("!document.querySelector('#inject').disabled"));
    await rig.ownPage.evaluate("document.querySelector('[name=inject][value=allowed]').click()");
    const registered = () => rig.ownPage.evaluate("chrome.scripting.getRegisteredContentScripts()");
    await until(async () => (await registered()).every(({ matches }) => !matches.includes("<all_urls>")));
    const page = await rig.open("/first-call");
    expect(await page.evaluate("'pagecl' in window")).toBe(false);

    const popup = await openPopup(rig, page);
    await popup.shows("PageCL is off on this site");
    await popup.click("#turn-on-offers button");
    await eventually(async () => expect(await page.evaluate("platforms")).toBeGreaterThan(0));
    const other = await rig.open("/globals", rig.other);
    expect([await other.evaluate("found"), await hasContentScript(other)]).toEqual([[], false]);

    const options = await openOptions(rig);
    await options.save(() => options.page.click("[name=inject][value=everywhere]"));
    await other.reload();
    expect(await other.evaluate("found")).toContain("pagecl");
    expect(await hasContentScript(other)).toBe(true);
  });
}
