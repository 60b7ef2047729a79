import { expect, test } from "vitest";
import { addFrame, eventually, html, until } from "../harness/rig.ts";
import { ASK, promptDriver } from "./drivers.ts";

const REFUSED = expect.objectContaining({ name: "PAGECL_NOT_ALLOWED" });
const PENDING = expect.objectContaining({ name: "PAGECL_CONSENT_PENDING" });

export const promptPages = {
  "/blocking": html("<script>var result = outcome(() => cl.clGetPlatformIDs().length > 0)</script>"),
};

export function promptTests(browser, rig) {
  const { prompts, noPrompt, armed, findPrompt, closing, press } = promptDriver(rig);

  test("Always names the origin, answers concurrent asks with one prompt, and is stored", async () => {
    const page = await rig.open();
    const askers = [page, await addFrame(page, { src: "/" })];
    for (const asker of askers) await asker.evaluate(ASK);
    await armed(await findPrompt());
    expect(await prompts()).toHaveLength(1);
    expect(await press("#always")).toContain(rig.site);
    for (const asker of askers) expect(await asker.evaluate("asked")).toBe(true);
    expect(rig.readSettings().sites).toMatchObject([{ origin: rig.site, top: rig.site, access: "allow" }]);
  });

  test("Once reloads a page whose blocking call threw, lasts for that tab alone, and stores nothing", async () => {
    const page = await rig.open("/blocking");
    expect(await page.evaluate("result")).toEqual(PENDING);
    expect(await press("#once")).toContain("Reload the page");
    await eventually(async () => expect(await page.evaluate("result")).toBe(true));
    expect(await (await rig.open("/blocking")).evaluate("result")).toEqual(PENDING);
    expect(rig.readSettings().sites).toEqual([]);
  });

  test("Never, from the keyboard, refuses a frame under that site from then on", async () => {
    const frame = await addFrame(await rig.open(), { src: `${rig.other}/` });
    await frame.evaluate(ASK);
    const prompt = await findPrompt();
    await armed(prompt);
    expect(await prompt.evaluate("document.body.innerText")).toMatch(
      new RegExp(`${rig.other}\\s+.*frame on ${rig.site}`),
    );
    await until(async () => {
      await prompt.keyboard.press("Tab");
      return prompt.evaluate("document.activeElement.id === 'never'");
    });
    await closing(prompt.keyboard.press("Enter"));
    expect(await frame.evaluate("asked")).toEqual(REFUSED);
    expect(rig.readSettings().sites).toMatchObject([{ origin: rig.other, top: rig.site, access: "deny" }]);
    expect(await frame.evaluate("outcome(() => cl.open())")).toEqual(REFUSED);
  });

  test("closing the prompt refuses, and after the third time the tab is not asked again", async () => {
    const page = await rig.open();
    for (let time = 0; time < 3; time++) {
      await page.evaluate(ASK);
      await closing((await findPrompt()).close());
      expect(await page.evaluate("asked")).toEqual(REFUSED);
    }
    expect((await page.evaluate("outcome(() => cl.open())")).message).toMatch(/closed 3 times/);
    expect(rig.readSettings().sites).toEqual([]);
  });

  test("input that comes as the prompt takes the focus presses nothing, nor does a script's click", async () => {
    const page = await rig.open();
    await page.evaluate(ASK);
    const prompt = await findPrompt();
    await armed(prompt);
    await prompt.evaluate(() => {
      document.querySelector("#always").click();
      // The window gets the focus just ahead of each input, however slowly the driver sends it.
      for (const type of ["mousedown", "mouseup", "keydown"]) {
        addEventListener(type, () => dispatchEvent(new Event("focus")), true);
      }
    });
    await prompt.click("#always");
    await prompt.keyboard.press("Enter");
    await armed(prompt);
    await closing(prompt.keyboard.press("Escape"));
    expect(await page.evaluate("asked")).toEqual(REFUSED);
    expect(rig.readSettings().sites).toEqual([]);
  });

  test("a waiting prompt shows on the toolbar, comes forward on the next request, and goes with its last", async () => {
    const own = (code) => rig.ownPage.evaluate(code);
    const badge = () => own("chrome.action.getBadgeText({})");
    const promptWindow = async () => (await own("chrome.windows.getAll()")).find(({ type }) => type === "popup");
    const page = await rig.open();
    await page.evaluate(
      "window.giveUp = new AbortController(), void outcome(() => cl.open({ signal: giveUp.signal }))",
    );
    await armed(await findPrompt());
    expect(await badge()).toBe("?");

    await own("chrome.windows.getCurrent().then(({ id }) => chrome.windows.update(id, { focused: true }))");
    // Without a display, Chromium gives the focus to every window that is not minimised.
    if (browser === "chromium")
      await own(`chrome.windows.update(${(await promptWindow()).id}, { state: "minimized" })`);
    await eventually(async () => expect(await promptWindow()).toMatchObject({ focused: false }));
    await page.evaluate(ASK);
    await eventually(async () => expect(await promptWindow()).toMatchObject({ focused: true, state: "normal" }));

    await page.evaluate("giveUp.abort()");
    await noPrompt();
    await eventually(async () => expect(await badge()).toBe(""));
  });

  test("a page can neither load the prompt nor keep it after leaving", async () => {
    const page = await rig.open();
    await page.evaluate(ASK);
    const address = await (await findPrompt()).evaluate("location.href");
    expect(await page.evaluate((address) => outcome(() => fetch(address)), address)).toMatchObject({
      name: "TypeError",
    });
    await page.goto(`${rig.other}/`);
    await noPrompt();
  });
}
