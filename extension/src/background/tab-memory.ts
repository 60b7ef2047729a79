/** What the user has answered in each tab. It outlives the background script, and ends with the tab. */
import type { Place } from "./envelope.ts";

interface Answers {
  /** The places that were allowed once. */
  allowed: Place[];
  /** The top-level origin of each prompt that was closed without an answer. */
  dismissed: string[];
}

let loaded: Promise<Record<string, Answers>> | undefined;

export function isSamePlace(a: Place, b: Place): boolean {
  return a.origin === b.origin && a.top === b.top;
}

function load(): Promise<Record<string, Answers>> {
  loaded ??= chrome.storage.session.get<Record<string, Answers>>();
  return loaded;
}

export async function answersIn(tabId: number): Promise<Answers> {
  return (await load())[tabId] ?? { allowed: [], dismissed: [] };
}

export async function changeAnswers(tabId: number, change: (answers: Answers) => void): Promise<void> {
  const all = await load();
  all[tabId] ??= { allowed: [], dismissed: [] };
  change(all[tabId]);
  // Closed tabs are dropped here, since a listener would wake the background for every tab of the browser.
  const open = new Set((await chrome.tabs.query({})).map(({ id }) => String(id)));
  const gone = Object.keys(all).filter((id) => !open.has(id));
  for (const id of gone) delete all[id];
  await Promise.all([chrome.storage.session.remove(gone), chrome.storage.session.set(all)]);
}
