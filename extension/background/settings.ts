/** The settings live with the host. The browser gets a copy of what must hold before a page runs. */

import { NOT_YET_RULE_ID } from "../blocking/answer-rule.ts";
import type { Place, SettingsReply, SettingsRequest, Site } from "./envelope.ts";
import { Host } from "./host.ts";
import { injectAsSet } from "./injection.ts";
import { isSamePlace } from "./place.ts";
import { changeEveryTab } from "./tab-memory.ts";

let turns: Promise<unknown> = Promise.resolve();

function askHost(request: SettingsRequest): Promise<SettingsReply> {
  return new Promise((resolve, reject) => {
    const host = new Host((message) => {
      host.close();
      if (message.type === "settings") resolve(message);
      else if (message.type === "closed") reject(new Error(message.message, { cause: message.name }));
      else reject(new Error(`The host answered "${message.type}".`));
    });
    host.send(request);
  });
}

/** The header gives a page SharedArrayBuffer, and with it the fast way to block. */
async function isolate(sites: Site[]): Promise<void> {
  const old = (await chrome.declarativeNetRequest.getDynamicRules()).filter(({ id }) => id !== NOT_YET_RULE_ID);
  if (old.length === 0 && sites.length === 0) return;
  await chrome.declarativeNetRequest.updateDynamicRules({
    removeRuleIds: old.map(({ id }) => id),
    addRules: sites.map(({ origin }, index) => ({
      id: NOT_YET_RULE_ID + 1 + index,
      condition: { urlFilter: `|${origin}/`, resourceTypes: ["main_frame", "sub_frame"] },
      action: {
        type: "modifyHeaders",
        responseHeaders: [
          { header: "Document-Isolation-Policy", operation: "set", value: "isolate-and-credentialless" },
        ],
      },
    })),
  });
}

/** Refusing a site also refuses its frames elsewhere, and the frames inside it. */
function decides(site: Site, place: Place): boolean {
  const refusesOrigin = site.access !== "allow" && site.top === site.origin;
  return isSamePlace(site, place) || (refusesOrigin && [place.origin, place.top].includes(site.origin));
}

/** Reads or changes the settings. Rejects with a diagnosis if the host cannot be reached. */
export function settings(request: SettingsRequest): Promise<SettingsReply> {
  const result = turns.then(async () => {
    const reply = await askHost(request);
    // A damaged file lists no sites, which must not turn the "off" ones on.
    if (reply.error !== "") return reply;
    const { sites, machines } = reply.settings;
    const granted = machines.flatMap(({ name, sites }) => sites.map((site) => ({ ...site, machine: name })));
    await injectAsSet(reply.settings);
    // Once the settings decide a place, an earlier "Allow once" must not come back when the site is forgotten.
    await changeEveryTab((tab) => {
      tab.allowed = tab.allowed.filter(
        (place) => !sites.some((site) => decides(site, place)) && !granted.some((site) => isSamePlace(site, place)),
      );
    });
    if (!FIREFOX) await isolate(sites.filter((site) => site.access === "allow" && site.isolate));
    return reply;
  });
  turns = result.catch(() => {});
  return result;
}

/**
 * Registers the scripts after an installation or an update, and tells whether the user has nothing more to set up.
 * Where no host is installed yet, no site is off, and the scripts are what tells a page that the host is missing.
 */
export async function applySettings(isInstallation: boolean): Promise<boolean> {
  try {
    const { error, settings: stored } = await settings({ type: "getSettings" });
    // Whoever has a site in the settings has seen PageCL work.
    return error === "" && (!isInstallation || stored.sites.length > 0);
  } catch (error) {
    if (isInstallation && (error as Error).cause === "PAGECL_HOST_MISSING")
      await injectAsSet({ sites: [], inject: "everywhere", machines: [] });
    return false;
  }
}

/** Follows a change that was made outside this browser. The extension's pages are what reports a missing host. */
export function refreshSettings(): Promise<SettingsReply | undefined> {
  return settings({ type: "getSettings" }).catch(() => undefined);
}
