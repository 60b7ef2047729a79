/** The options page. The host checks and stores each change, and the page shows what it answers. */
import type { Access, Machine, Settings, SettingsReply, SettingsRequest, Site } from "../background/envelope.ts";
import { call } from "./call.ts";
import { find, instantiate, messageOf, showMessage } from "./dom.ts";
import { onInjectChosen, showInject } from "./inject-choice.ts";
import { LIMITS, type Limit, toShown, toStored, withUnit } from "./limits.ts";
import { machineSection, offerMachines } from "./machines.ts";
import { onceRow } from "./once-grants.ts";

const TOAST_MS = 2000;

let shownReply = "";
let toastTimer: ReturnType<typeof setTimeout> | undefined;

const fieldOf = ({ name }: Limit) => find<HTMLInputElement>(`#${name}`);

function siteRow(site: Site, machines: Machine[]): DocumentFragment {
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
  find(".where", row).hidden = machines.length === 0 || site.access !== "allow";
  offerMachines(find(".where", row), site, machines, change);
  Object.assign(access, { value: site.access, ariaLabel: `Access of ${name}`, onchange: save });
  Object.assign(isolate, { checked: site.isolate, ariaLabel: `Fast blocking for ${name}`, onchange: save });
  forget.ariaLabel = `Forget ${name}`;
  forget.onclick = () => change({ ...site, type: "setSite", access: "ask" });
  return row;
}

/** The rows are made anew, so the focus is moved to the control of the same name. */
function showSites({ sites, machines }: Settings): void {
  const focused = document.activeElement?.closest("#sites, #machines") ? document.activeElement.ariaLabel : undefined;
  const sorted = sites.toSorted((a, b) => a.origin.localeCompare(b.origin));
  find("#sites").replaceChildren(...sorted.map((site) => siteRow(site, machines)));
  find("#machines").replaceChildren(...machines.map((machine) => machineSection(machine, change)));
  if (!focused) return;
  (document.querySelector<HTMLElement>(`[aria-label="${CSS.escape(focused)}"]`) ?? find("#new-origin")).focus();
}

async function showOnceGrants(): Promise<void> {
  const grants = await call("onceGrants");
  find("#grants").replaceChildren(...grants.map((grant) => onceRow(grant, () => find("#new-origin").focus())));
}

function show({ settings, version, path }: SettingsReply): void {
  showSites(settings);
  find<HTMLInputElement>("#force-port").checked = settings.lane === "port";
  showInject(settings);
  find<HTMLInputElement>("#cpu-as-gpu").checked = settings.cpuAsGpu;
  for (const limit of LIMITS) {
    // A field that the user has edited keeps its text.
    fieldOf(limit).defaultValue = String(toShown(limit, settings.limits[limit.name]));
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

for (const limit of LIMITS) {
  const { name, label, unit, initial } = limit;
  const row = instantiate("#limit", { label, unit, initial: `Default: ${withUnit(limit, initial)}` });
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

find("#cpu-as-gpu").addEventListener("change", () => {
  void change({ type: "setOptions", cpuAsGpu: find<HTMLInputElement>("#cpu-as-gpu").checked });
});

onInjectChosen((inject) => change({ type: "setOptions", inject }));

async function saveLimits(typed: [Limit, number][]): Promise<void> {
  try {
    const limits = Object.fromEntries(typed.map(([limit, value]) => [limit.name, toStored(limit, value)]));
    if (await change({ type: "setOptions", limits })) find<HTMLFormElement>("#limits").reset();
  } catch (error) {
    find("#saved").replaceChildren();
    showMessage(find("#problem"), messageOf(error));
  }
}

find("#limits").addEventListener("submit", (event) => {
  event.preventDefault();
  const edited = LIMITS.filter((limit) => fieldOf(limit).value !== fieldOf(limit).defaultValue);
  void saveLimits(edited.map((limit) => [limit, fieldOf(limit).valueAsNumber]));
});
find("#restore-limits").addEventListener("click", () => saveLimits(LIMITS.map((limit) => [limit, limit.initial])));

chrome.storage.session.onChanged.addListener(showOnceGrants);
// A prompt or the command line may have changed the settings meanwhile.
document.addEventListener("visibilitychange", () => document.hidden || send({ type: "getSettings" }));
void send({ type: "getSettings" });
void showOnceGrants();
