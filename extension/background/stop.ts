/** Keeps a tab stopped after the popup's Stop, so that a page that retries cannot start the same kernel again. */
import type { Place } from "./envelope.ts";
import { changeTab, memoryOf } from "./tab-memory.ts";

export const STOPPED = "The user stopped it from PageCL's toolbar button.";
export const STILL_STOPPED = `${STOPPED} It may start again when they press a button in the page, or reload it.`;

/** A page that is in a blocking call runs no script until its session has ended. */
const INJECTION_MS = 500;

function listenForUser(tabId: number): Promise<unknown> {
  const injection = { target: { tabId, allFrames: true }, files: ["user-action.js"], injectImmediately: true };
  // If the tab has closed or left, nothing is left to resume.
  const injected = chrome.scripting.executeScript(injection).catch(() => {});
  return Promise.race([injected, new Promise((resolve) => setTimeout(resolve, INJECTION_MS))]);
}

/** Marks the places as stopped in this tab, and takes back the tab's "Allow once" grants. */
export async function holdStopped(tabId: number, places: Place[]): Promise<void> {
  await changeTab(tabId, (memory) => {
    memory.allowed = [];
    memory.stopped.push(...places);
  });
  await listenForUser(tabId);
}

export async function isStopped(tabId: number, place: Place): Promise<boolean> {
  const stopped = (await memoryOf(tabId)).stopped.some(({ top }) => top === place.top);
  // The page may have reloaded itself, and the new document has no listener.
  if (stopped) await listenForUser(tabId);
  return stopped;
}

export function resume(tabId: number): Promise<void> {
  return changeTab(tabId, (memory) => memory.stopped.splice(0));
}
