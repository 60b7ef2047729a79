/** The toolbar popup: what the tab in view computes and may compute, and Stop. */
import type { TabStatus } from "../background/commands.ts";
import type { Place, Settings } from "../background/envelope.ts";
import { isInjected } from "../background/injection.ts";
import { webOrigin } from "../background/place.ts";
import type { SessionStatus } from "../background/session.ts";
import { call } from "./call.ts";
import { find, instantiate, messageOf, showMessage } from "./dom.ts";
import { onceRow } from "./once-grants.ts";

const REFRESH_MS = 500;
const UNITS = ["bytes", "KiB", "MiB", "GiB"];
const WAITS = { connecting: "Connecting", queued: "In Slurm's queue. Stop cancels the job." };

let settings: Settings | undefined;
const shown = new Map<string, string>();

function formatBytes(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}

function showProblem(error: unknown): void {
  showMessage(find("#problem"), messageOf(error));
}

/** Rows that are made anew for nothing would lose the focus, and a click that has begun. */
function showList<Item>(selector: string, items: Item[], row: (item: Item) => Node): void {
  const text = JSON.stringify(items);
  if (shown.get(selector) !== text) find(selector).replaceChildren(...items.map(row));
  shown.set(selector, text);
}

function sessionCard(status: SessionStatus): DocumentFragment {
  const { origin, machine = "This computer", waiting, devices, lane, laneReason, memoryBytes } = status;
  if (waiting) return instantiate("#starting", { origin, machine, state: WAITS[waiting] });
  return instantiate("#session", {
    origin,
    machine,
    devices: devices.join("\n") || "None chosen yet",
    lane: lane === "shared" ? "Shared file" : `Message port\n${laneReason}`.trim(),
    memory: formatBytes(memoryBytes),
  });
}

function offerCard(template: "#slow" | "#turn-on", tabId: number, place: Place): DocumentFragment {
  const card = instantiate(template, { origin: place.origin });
  find("button", card).onclick = () =>
    call("allowAndReload", tabId, place, template === "#slow").then(close, showProblem);
  return card;
}

function summary({ sessions, stopped }: TabStatus, isOff: boolean): string {
  if (sessions.some(({ busy }) => busy)) return "This tab is computing";
  const starting = sessions.find(({ waiting }) => waiting);
  if (starting) return `This tab is waiting for ${starting.machine}`;
  if (sessions.some(({ busy }) => busy === undefined)) return "This tab is using PageCL";
  if (sessions.length > 0) return "This tab is idle";
  if (stopped.length > 0) return "This tab is stopped";
  return isOff ? "PageCL is off on this site" : "This tab is not computing";
}

async function tabInView(): Promise<{ tabId: number; origin?: string; isPrivate?: boolean }> {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  return { tabId: tab?.id ?? chrome.tabs.TAB_ID_NONE, origin: webOrigin(tab?.url), isPrivate: tab?.incognito };
}

async function refresh(): Promise<void> {
  const { tabId, origin, isPrivate } = await tabInView();
  const status = await call("status", tabId);
  const off = origin && settings && !isInjected(settings, origin) ? [{ origin, top: origin }] : [];
  const heading = summary(status, off.length > 0);
  // A screen reader repeats a text that is set again.
  if (find("#summary").textContent !== heading) find("#summary").textContent = heading;
  showList("#sessions", status.sessions, sessionCard);
  showList("#grants", status.allowed, (place) => onceRow({ ...place, tabId }, refresh));
  showList("#slow-offers", status.slow, (place) => offerCard("#slow", tabId, place));
  showList("#turn-on-offers", isPrivate ? [] : off, (place) => offerCard("#turn-on", tabId, place));
  find("#private").hidden = !isPrivate || off.length === 0;
  find("#waiting").hidden = status.prompted === undefined;
  find("#prompted").textContent = status.prompted ?? "";
  find("#stop").hidden = status.sessions.length === 0;
  for (const selector of ["#resume", "#stopped"]) find(selector).hidden = status.stopped.length === 0;
}

for (const command of ["stop", "resume"] as const) {
  find(`#${command}`).addEventListener("click", async () => {
    await call(command, (await tabInView()).tabId);
    await refresh();
    find("#options").focus();
  });
}
find("#show-prompt").addEventListener("click", () => call("raisePrompt").then(close));
find("#options").addEventListener("click", () => chrome.runtime.openOptionsPage().then(close));

call("settings", { type: "getSettings" }).then((reply) => {
  showProblem(reply.error);
  settings = reply.settings;
  return refresh();
}, showProblem);
void refresh();
setInterval(refresh, REFRESH_MS);
