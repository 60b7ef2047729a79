/** Asks the user, in a window of the extension's own. One prompt shows at a time, and only for a tab in view. */
import { randomToken } from "../wire/runtime-port.ts";
import type { Decision, Place } from "./envelope.ts";
import { isSamePlace } from "./place.ts";
import { changeTab, memoryOf } from "./tab-memory.ts";

/** A session that waits for the answer. */
export interface Asker {
  readonly tabId: number;
  readonly place: Place;
  /** The page is in a private window, so no decision on it may be stored. */
  readonly isPrivate: boolean;
  /** A blocking call has thrown, so the page needs a reload. */
  readonly blocked: boolean;
  /** The command of the machine that the page asks for, if the user has that machine. */
  readonly command: string[] | undefined;
  /** Resolves once the host has acted on the decision. */
  decide(decision: Decision): Promise<void>;
  refuse(message: string): void;
}

export interface Question extends Place {
  isPrivate: boolean;
  blocked: boolean;
  command?: string[];
}

interface Prompt {
  id: string;
  tabId: number;
  place: Place;
  isPrivate: boolean;
  windowId?: number;
}

const MAX_DISMISSALS = 3;
const WINDOW = { width: 480, height: 500 };

const askers = new Set<Asker>();
let prompt: Prompt | undefined;
let turns = Promise.resolve();

function askersOf({ tabId, place }: Prompt): Asker[] {
  return [...askers].filter((asker) => asker.tabId === tabId && isSamePlace(asker.place, place));
}

/** Removes and returns the sessions that wait for this prompt. `update` then closes the prompt's window. */
function settle(settled: Prompt): Asker[] {
  const waiting = askersOf(settled);
  for (const asker of waiting) askers.delete(asker);
  return waiting;
}

async function show({ tabId, place, isPrivate }: Asker, tab: chrome.tabs.Tab): Promise<void> {
  const { left = 0, top = 0, width = WINDOW.width } = await chrome.windows.get(tab.windowId);
  const shown: Prompt = { id: randomToken(), tabId, place, isPrivate };
  const options = { url: `prompt.html#${shown.id}`, type: "popup", ...WINDOW } as const;
  const position = { left: left + Math.round((width - WINDOW.width) / 2), top: top + 96 };
  prompt = shown;
  // Chromium refuses a position that is mostly off the screen.
  const window = await chrome.windows.create({ ...options, ...position }).catch(() => chrome.windows.create(options));
  shown.windowId = window?.id;
}

async function showNext(): Promise<void> {
  const inView = await chrome.tabs.query({ active: true });
  for (const asker of askers) {
    const { dismissed } = await memoryOf(asker.tabId);
    const tab = inView.find(({ id }) => id === asker.tabId);
    if (dismissed.filter((top) => top === asker.place.top).length >= MAX_DISMISSALS) {
      asker.refuse(`PageCL's prompt was closed ${MAX_DISMISSALS} times here. Open the site in a new tab to be asked.`);
    } else if (tab && askers.has(asker)) {
      return show(asker, tab);
    }
  }
}

/** Makes the windows and the toolbar's badge match the sessions that wait. */
function update(): void {
  turns = turns
    .then(async () => {
      if (prompt && askersOf(prompt).length === 0) {
        const { windowId } = prompt;
        prompt = undefined;
        if (windowId !== undefined) await chrome.windows.remove(windowId).catch(() => {});
      }
      if (askers.size === 0) {
        chrome.tabs.onActivated.removeListener(update);
        chrome.windows.onRemoved.removeListener(onWindowClosed);
      } else if (!prompt) await showNext();
      await chrome.action.setBadgeText({ text: askers.size > 0 ? "?" : "" });
    })
    .catch((error) => {
      prompt = undefined;
      for (const asker of askers) asker.refuse(`PageCL could not show its prompt: ${error}`);
    });
}

function onWindowClosed(windowId: number): void {
  if (prompt?.windowId !== windowId) return;
  const { tabId, place } = prompt;
  const waiting = settle(prompt);
  prompt = undefined;
  void changeTab(tabId, ({ dismissed }) => dismissed.push(place.top));
  const what = place.machine ? ` to use the machine "${place.machine}"` : "";
  for (const asker of waiting) asker.refuse(`The user closed PageCL's prompt without allowing ${place.origin}${what}.`);
  update();
}

export function ask(asker: Asker): void {
  if (askers.size === 0) {
    chrome.tabs.onActivated.addListener(update);
    chrome.windows.onRemoved.addListener(onWindowClosed);
  }
  askers.add(asker);
  remind(asker);
  update();
}

/** The prompt is an ordinary window, and can fall behind the browser's. A request from a tab in view brings it back. */
export function remind(asker: Asker): void {
  if (!askers.has(asker)) return;
  chrome.tabs.get(asker.tabId).then(
    ({ active }) => (active ? raisePrompt() : undefined),
    // The tab has closed.
    () => {},
  );
}

export async function raisePrompt(): Promise<void> {
  const windowId = prompt?.windowId;
  if (windowId !== undefined) await chrome.windows.update(windowId, { focused: true, state: "normal" }).catch(() => {});
}

/** The origin that the open prompt asks about. */
export function promptedOrigin(): string | undefined {
  return prompt?.place.origin;
}

export function withdraw(asker: Asker): void {
  if (askers.delete(asker)) update();
}

export function question(promptId: string): Question | undefined {
  if (prompt?.id !== promptId) return undefined;
  const waiting = askersOf(prompt);
  const blocked = waiting.some((asker) => asker.blocked);
  return { ...prompt.place, isPrivate: prompt.isPrivate, blocked, command: waiting[0]?.command };
}

export async function answer(promptId: string, decision: Decision, reload: boolean): Promise<void> {
  if (prompt?.id !== promptId || (prompt.isPrivate && decision !== "once")) return;
  const answered = prompt;
  const { tabId, place } = answered;
  if (decision === "once") await changeTab(tabId, ({ allowed }) => allowed.push(place));
  const waiting = askersOf(answered);
  // A session that starts meanwhile may still be told to ask, and gets the same answer.
  for (let batch = settle(answered); batch.length > 0; batch = settle(answered)) {
    await Promise.all(batch.map((asker) => asker.decide(decision)));
  }
  update();
  if (reload && decision !== "never" && waiting.length > 0) await chrome.tabs.reload(tabId);
}
