/** The toolbar popup: what the tab in view computes, and Stop. */
import type { SessionStatus } from "../background/session.ts";
import { call } from "./call.ts";
import { find, instantiate, messageOf, showMessage } from "./dom.ts";

const REFRESH_MS = 500;
const UNITS = ["bytes", "KiB", "MiB", "GiB"];

let shown = "";

function formatBytes(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${UNITS[power]}`;
}

function card({ origin, devices, lane, laneReason, memoryBytes }: SessionStatus): DocumentFragment {
  return instantiate("#session", {
    origin,
    devices: devices.join("\n") || "None chosen yet",
    lane: lane === "shared" ? "Shared file" : `Message port\n${laneReason}`.trim(),
    memory: formatBytes(memoryBytes),
  });
}

async function tabInView(): Promise<number> {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  return tab?.id ?? chrome.tabs.TAB_ID_NONE;
}

async function refresh(): Promise<void> {
  const sessions = await call("status", await tabInView());
  if (JSON.stringify(sessions) === shown) return;
  shown = JSON.stringify(sessions);
  find("#summary").textContent = sessions.length > 0 ? "This tab is computing" : "This tab is not computing";
  find("#sessions").replaceChildren(...sessions.map(card));
  find("#stop").hidden = sessions.length === 0;
}

find("#stop").addEventListener("click", async () => {
  await call("stop", await tabInView());
  await refresh();
  find("#options").focus();
});
find("#options").addEventListener("click", () => chrome.runtime.openOptionsPage().then(close));

call("settings", { type: "getSettings" })
  .then(({ error }) => error, messageOf)
  .then((problem) => showMessage(find("#problem"), problem));
void refresh();
setInterval(refresh, REFRESH_MS);
