/** What the user has decided in each tab. It outlives the background script, and ends with the tab. */
import type { Place } from "./envelope.ts";
import { webOrigin } from "./place.ts";

/** One tab's decisions. Each list but `dismissed` is also cleared when the tab leaves the site. */
export interface TabMemory {
  /** The places that were allowed once. */
  allowed: Place[];
  /** The places whose sessions the user has stopped. */
  stopped: Place[];
  /** The places that lose time in blocking calls because they are not isolated. */
  slow: Place[];
  /** The top-level origin of each prompt that was closed without an answer. */
  dismissed: string[];
}

const UNTIL_LEAVING = ["allowed", "stopped", "slow"] as const;
/** Firefox suspends a background page that has been idle for 30 s. */
const KEEP_AWAKE_MS = 20_000;

let loaded: Promise<Record<string, TabMemory>> | undefined;
let keepAwake: ReturnType<typeof setInterval> | undefined;

const blank = (): TabMemory => ({ allowed: [], stopped: [], slow: [], dismissed: [] });

export function allTabs(): Promise<Record<string, TabMemory>> {
  loaded ??= chrome.storage.session.get<Record<string, TabMemory>>();
  return loaded;
}

export async function memoryOf(tabId: number): Promise<TabMemory> {
  return (await allTabs())[tabId] ?? blank();
}

export async function changeTab(tabId: number, change: (memory: TabMemory) => void): Promise<void> {
  const all = await allTabs();
  all[tabId] ??= blank();
  change(all[tabId]);
  await save(all);
}

export async function changeEveryTab(change: (memory: TabMemory) => void): Promise<void> {
  const all = await allTabs();
  for (const memory of Object.values(all)) change(memory);
  await save(all);
}

async function save(all: Record<string, TabMemory>): Promise<void> {
  listenWhileNeeded(all);
  const open = new Set((await chrome.tabs.query({})).map(({ id }) => String(id)));
  const gone = Object.keys(all).filter((id) => !open.has(id));
  for (const id of gone) delete all[id];
  await Promise.all([chrome.storage.session.remove(gone), chrome.storage.session.set(all)]);
}

function forgetOtherSites(memory: TabMemory, url: string | undefined): void {
  for (const list of UNTIL_LEAVING) memory[list] = memory[list].filter(({ top }) => top === webOrigin(url));
}

async function onUpdated(tabId: number, change: { url?: string; status?: string }, tab: chrome.tabs.Tab) {
  // The browser withholds the address of its own pages, and tells only that they load.
  if (change.url === undefined && change.status === undefined) return;
  // Firefox can also give no address for a moment between two pages of one site, so only a finished load counts.
  if (FIREFOX && tab.url === undefined && change.status !== "complete") return;
  if (tabId in (await allTabs())) await changeTab(tabId, (memory) => forgetOtherSites(memory, tab.url));
}

async function onRemoved(tabId: number): Promise<void> {
  if (tabId in (await allTabs())) await changeTab(tabId, (memory) => forgetOtherSites(memory, undefined));
}

function listen(method: "addListener" | "removeListener"): void {
  chrome.tabs.onUpdated[method](onUpdated);
  chrome.tabs.onRemoved[method](onRemoved);
}

/** A listener wakes the background for every page that the browser loads, so it stays only while it has work. */
function listenWhileNeeded(all: Record<string, TabMemory>): void {
  const isNeeded = Object.values(all).some((memory) => UNTIL_LEAVING.some((list) => memory[list].length > 0));
  listen(isNeeded ? "addListener" : "removeListener");
  clearInterval(keepAwake);
  // Firefox wakes a background page only for listeners that were added as it started.
  if (FIREFOX && isNeeded) keepAwake = setInterval(() => chrome.runtime.getPlatformInfo(), KEEP_AWAKE_MS);
}

/** Must run as the background script starts, to hear the event that woke it. */
export function watchTabs(): void {
  listen("addListener");
  void allTabs().then(listenWhileNeeded);
}
