/** The options page. The host checks and stores each change, and the page shows what it answers. */
import type { Access, LimitName, SettingsReply, SettingsRequest, Site } from "../background/envelope.ts";
import { call } from "./call.ts";
import { find, instantiate, messageOf, showMessage } from "./dom.ts";

const TOAST_MS = 2000;
const MIB = 2 ** 20;
const LIMITS: { name: LimitName; label: string; unit: string; scale: number }[] = [
  { name: "memoryBytes", label: "Buffers and images of a session", unit: "MiB", scale: MIB },
  { name: "objects", label: "Objects of a session", unit: "", scale: 1 },
  { name: "sourceBytes", label: "Source text of a program", unit: "MiB", scale: MIB },
  { name: "queuedCommands", label: "Queued commands of a session", unit: "", scale: 1 },
  { name: "sessionsPerOrigin", label: "Sessions of a site", unit: "", scale: 1 },
  { name: "blockingSeconds", label: "Longest that a blocking call may freeze a tab", unit: "s", scale: 1 },
  { name: "waitSeconds", label: "Longest wait for a kernel or a build", unit: "s", scale: 1 },
  { name: "cacheBytes", label: "Compiled kernels kept for a site", unit: "MiB", scale: MIB },
];

let shownReply = "";
let toastTimer: ReturnType<typeof setTimeout> | undefined;

function siteRow(site: Site): DocumentFragment {
  const inFrame = site.top !== site.origin ? `in frames on ${site.top}` : "";
  const name = `${site.origin} ${inFrame}`.trim();
  const row = instantiate("#site", { origin: site.origin, top: inFrame });
  const access = find<HTMLSelectElement>("select", row);
  const isolate = find<HTMLInputElement>("input", row);
  const forget = find("button", row);
  const save = () => change({ ...site, type: "setSite", access: access.value as Access, isolate: isolate.checked });

  find("li", row).dataset.site = name;
  // A script can be kept from an origin, but not from its frames on one site alone.
  find("option[value=off]", row).hidden = inFrame !== "";
  find(".isolate", row).hidden = FIREFOX || site.access !== "allow";
  Object.assign(access, { value: site.access, ariaLabel: `Access of ${name}`, onchange: save });
  Object.assign(isolate, { checked: site.isolate, ariaLabel: `Fast blocking for ${name}`, onchange: save });
  forget.ariaLabel = `Forget ${name}`;
  forget.onclick = () => change({ ...site, type: "setSite", access: "ask" });
  return row;
}

/** The rows are made anew, so the focus is moved to the control of the same name. */
function showSites(sites: Site[]): void {
  const list = find("#sites");
  const focused = list.contains(document.activeElement) ? document.activeElement?.ariaLabel : undefined;
  list.replaceChildren(...sites.toSorted((a, b) => a.origin.localeCompare(b.origin)).map(siteRow));
  find("#no-sites").hidden = sites.length > 0;
  if (!focused) return;
  (list.querySelector<HTMLElement>(`[aria-label="${CSS.escape(focused)}"]`) ?? find("#new-origin")).focus();
}

function show({ settings, version, path }: SettingsReply): void {
  showSites(settings.sites);
  find<HTMLInputElement>("#force-port").checked = settings.lane === "port";
  for (const { name, scale } of LIMITS) {
    // A field that the user has edited keeps its text.
    find<HTMLInputElement>(`#${name}`).defaultValue = String(settings.limits[name] / scale);
  }
  find("#version").textContent = version;
  find("#path").textContent = path;
  find("#settings").hidden = false;
}

/** Tells whether the host accepted the request. */
async function send(request: SettingsRequest): Promise<boolean> {
  const problem = await call("settings", request).then((reply) => {
    // Rows that are made anew for nothing would close a menu under the pointer.
    const text = JSON.stringify(reply);
    if (request.type !== "getSettings" || text !== shownReply) show(reply);
    shownReply = text;
    return reply.error;
  }, messageOf);
  showMessage(find("#problem"), problem);
  return problem === "";
}

async function change(request: SettingsRequest): Promise<boolean> {
  clearTimeout(toastTimer);
  find("#saved").textContent = "";
  const accepted = await send(request);
  if (accepted) find("#saved").textContent = "Saved";
  toastTimer = setTimeout(() => find("#saved").replaceChildren(), TOAST_MS);
  return accepted;
}

for (const { name, label, unit } of LIMITS) {
  const row = instantiate("#limit", { label, unit });
  find("input", row).id = name;
  find("#limit-rows").append(row);
}
find(FIREFOX ? "#isolate-note" : "#ports-note").hidden = true;

find("#add").addEventListener("submit", async (event) => {
  event.preventDefault();
  const origin = find<HTMLInputElement>("#new-origin");
  const access = find<HTMLSelectElement>("#new-access").value as Access;
  if (await change({ type: "setSite", origin: origin.value.trim(), access })) origin.value = "";
});

find("#force-port").addEventListener("change", () => {
  void change({ type: "setOptions", lane: find<HTMLInputElement>("#force-port").checked ? "port" : "auto" });
});

find("#limits").addEventListener("submit", async (event) => {
  event.preventDefault();
  const limits: Partial<Record<LimitName, number>> = {};
  for (const { name, scale } of LIMITS) {
    const input = find<HTMLInputElement>(`#${name}`);
    if (input.value !== input.defaultValue) limits[name] = Math.round(input.valueAsNumber * scale);
  }
  if (await change({ type: "setOptions", limits })) find<HTMLFormElement>("#limits").reset();
});

// A prompt or the command line may have changed the settings meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || send({ type: "getSettings" }));
void send({ type: "getSettings" });
