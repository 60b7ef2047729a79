/** The background script: a service worker in Chromium, and an event page in Firefox. */

import { type Command, runCommand } from "./src/background/commands.ts";
import { isOwnPage } from "./src/background/place.ts";
import { Session } from "./src/background/session.ts";
import { settings } from "./src/background/settings.ts";
import { addNotYetRule } from "./src/blocking/answer-rule.ts";
import { SESSION_PORT } from "./src/wire/runtime-port.ts";

/** The first-run page, the popup and the options page each report a missing host. */
const readSettings = () => settings({ type: "getSettings" }).catch(() => undefined);

if (!FIREFOX) void addNotYetRule();

chrome.runtime.onConnect.addListener((port) => {
  if (port.name === SESSION_PORT && port.sender) new Session(port, port.sender);
  else port.disconnect();
});

chrome.runtime.onMessage.addListener((command: Command, sender, respond) => {
  if (!isOwnPage(sender)) return false;
  void runCommand(command).then(respond);
  return true;
});

chrome.runtime.onStartup.addListener(readSettings);

chrome.runtime.onInstalled.addListener(async ({ reason }) => {
  // Whoever has a site in the settings has seen PageCL work.
  const isNewUser = !(await readSettings())?.settings.sites.length;
  if (reason === "install" && isNewUser) await chrome.tabs.create({ url: "first-run.html" });
});
