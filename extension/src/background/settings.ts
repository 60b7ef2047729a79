/** The settings live with the host. The browser gets a copy of what must hold before a page runs. */

import { NOT_YET_RULE_ID } from "../blocking/answer-rule.ts";
import { PROTOCOL_VERSION } from "../wire/bridge.ts";
import type { SettingsReply, SettingsRequest, Site } from "./envelope.ts";
import { Host } from "./host.ts";

const OFF_SCRIPT = "off";

let turns: Promise<unknown> = Promise.resolve();

function askHost(request: SettingsRequest): Promise<SettingsReply> {
  return new Promise((resolve, reject) => {
    const host = new Host((message) => {
      host.close();
      if (message.type === "settings") resolve(message);
      else reject(new Error(message.type === "closed" ? message.message : `The host answered "${message.type}".`));
    });
    host.send({ ...request, protocol: PROTOCOL_VERSION });
  });
}

/** Firefox's patterns cannot hold a port, so there a site is off on all its ports. */
function matchPattern({ origin }: Site): string {
  const { protocol, hostname, port } = new URL(origin);
  return `${protocol}//${hostname}${FIREFOX ? "" : `:${port || (protocol === "https:" ? 443 : 80)}`}/*`;
}

async function hideFrom(sites: Site[]): Promise<void> {
  const isRegistered = (await chrome.scripting.getRegisteredContentScripts({ ids: [OFF_SCRIPT] })).length > 0;
  const script = { id: OFF_SCRIPT, matches: sites.map(matchPattern), js: ["off.js"] };
  if (sites.length === 0) {
    if (isRegistered) await chrome.scripting.unregisterContentScripts({ ids: [OFF_SCRIPT] });
  } else if (isRegistered) {
    await chrome.scripting.updateContentScripts([script]);
  } else {
    const everyFrame = { allFrames: true, matchOriginAsFallback: true };
    await chrome.scripting.registerContentScripts([
      { ...script, ...everyFrame, world: "MAIN", runAt: "document_start" },
    ]);
  }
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

/** Reads or changes the settings. Rejects with a diagnosis if the host cannot be reached. */
export function settings(request: SettingsRequest): Promise<SettingsReply> {
  const result = turns.then(async () => {
    const reply = await askHost(request);
    // A damaged file lists no sites, which must not turn the "off" ones on.
    if (reply.error !== "") return reply;
    const { sites } = reply.settings;
    await hideFrom(sites.filter(({ access, origin, top }) => access === "off" && top === origin));
    if (!FIREFOX) await isolate(sites.filter((site) => site.access === "allow" && site.isolate));
    return reply;
  });
  turns = result.catch(() => {});
  return result;
}
