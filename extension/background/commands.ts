/** What the extension's own pages may ask of the background. */
import { closed, sessionLost } from "../wire/runtime-port.ts";
import { answer, promptedOrigin, question, raisePrompt } from "./consent.ts";
import type { Place } from "./envelope.ts";
import { isSamePlace } from "./place.ts";
import { type SessionStatus, sessionsIn } from "./session.ts";
import { settings } from "./settings.ts";
import { holdStopped, resume, STOPPED } from "./stop.ts";
import { allTabs, changeTab, memoryOf, type TabMemory } from "./tab-memory.ts";

export interface TabStatus extends TabMemory {
  sessions: SessionStatus[];
  /** The origin that the open prompt asks about, in whichever tab. */
  prompted?: string;
}

export interface OnceGrant extends Place {
  tabId: number;
}

async function status(tabId: number): Promise<TabStatus> {
  const sessions = sessionsIn(tabId).flatMap((session) => session.status ?? []);
  return { ...(await memoryOf(tabId)), sessions, prompted: promptedOrigin() };
}

async function stop(tabId: number): Promise<void> {
  const places = sessionsIn(tabId).map(({ place }) => place);
  await holdStopped(tabId, places);
  for (const session of sessionsIn(tabId)) session.end(closed("PAGECL_SESSION_LOST", STOPPED));
}

async function onceGrants(): Promise<OnceGrant[]> {
  const tabs = Object.entries(await allTabs());
  return tabs.flatMap(([tabId, { allowed }]) => allowed.map((place) => ({ ...place, tabId: Number(tabId) })));
}

async function revokeOnce(grant: OnceGrant): Promise<void> {
  await changeTab(grant.tabId, (memory) => {
    memory.allowed = memory.allowed.filter((place) => !isSamePlace(place, grant));
  });
  for (const session of sessionsIn(grant.tabId).filter(({ place }) => isSamePlace(place, grant))) {
    session.end(sessionLost(`The user no longer allows ${grant.origin} to use ${grant.machine ?? "PageCL"}.`));
  }
}

/** Stores the grant, and reloads the tab, since scripts and headers reach a page only as it loads. */
async function allowAndReload(tabId: number, { origin, top }: Place, isolate: boolean): Promise<void> {
  const { error } = await settings({ type: "setSite", origin, top, access: "allow", isolate });
  if (error !== "") throw new Error(error);
  await changeTab(tabId, (memory) => {
    memory.slow = memory.slow.filter((place) => !isSamePlace(place, { origin, top }));
  });
  await chrome.tabs.reload(tabId, { bypassCache: isolate });
}

const commands = {
  question,
  answer,
  raisePrompt,
  settings,
  status,
  stop,
  resume,
  onceGrants,
  revokeOnce,
  allowAndReload,
};

export type Commands = typeof commands;
export type Command = { name: keyof Commands; args: unknown[] };
export type Outcome = { value: unknown } | { error: string };

export async function runCommand({ name, args }: Command): Promise<Outcome> {
  try {
    return { value: await Reflect.apply(commands[name], undefined, args) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}
