/** Works the extension's prompt, popup and options as a user does. */
import { expect } from "vitest";
import { eventually, until } from "../harness/rig.ts";

/** Asks for a session without waiting, and leaves the outcome in `asked`. */
export const ASK = "void (window.asked = outcome(() => cl.devices().then(({ length }) => length > 0)))";

export function promptDriver(rig) {
  const prompts = () => rig.ownPages("prompt.html");
  const noPrompt = () => eventually(async () => expect(await prompts()).toEqual([]));
  const armed = (prompt) => until(() => prompt.evaluate("document.querySelector('#once').ariaDisabled === 'false'"));
  const findPrompt = () => until(async () => (await prompts())[0]);
  // The window can close before the driver hears that its input has arrived.
  const closing = (input) => input.catch(() => {}).then(noPrompt);

  async function press(button) {
    const prompt = await findPrompt();
    await armed(prompt);
    const text = await prompt.evaluate("document.body.innerText");
    await closing(prompt.click(button));
    return text;
  }
  return { prompts, noPrompt, armed, findPrompt, closing, press };
}

/** Opens the real popup over a tab. A driver cannot attach to it in Firefox, but the extension's pages can see it. */
export async function openPopup(rig, page) {
  const views = 'chrome.extension.getViews({ type: "popup" })';
  const closed = () => until(() => rig.ownPage.evaluate(`${views}.length === 0`));
  await closed();
  await page.bringToFront();
  await rig.ownPage.evaluate("chrome.action.openPopup()");
  const run = (code) => rig.ownPage.evaluate(`${views}[0].${code}`);
  return {
    shows: (pattern) => eventually(async () => expect(await run("document.body.innerText")).toMatch(pattern)),
    click: (selector) => run(`document.querySelector("${selector}").click()`),
    close: () => run("close()").then(closed),
  };
}

export async function openOptions(rig) {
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
