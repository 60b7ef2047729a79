/** The other machines on the options page. It shows their commands, and changes only which sites may use them. */
import type { Machine, Place, SettingsRequest } from "../background/envelope.ts";
import { isSamePlace } from "../background/place.ts";
import { find, instantiate } from "./dom.ts";

type Change = (request: SettingsRequest) => Promise<boolean>;

const nameOf = ({ origin, top }: Place): string => (top === origin ? origin : `${origin} in frames on ${top}`);

function grantRequest({ origin, top }: Place, machine: string, allow: boolean, isDefault: boolean): SettingsRequest {
  return { type: "setMachineSite", origin, top, machine, allow, default: isDefault };
}

function grantRow(machine: string, site: Machine["sites"][number], change: Change): DocumentFragment {
  const inFrame = site.top !== site.origin ? `in frames on ${site.top}` : "";
  const row = instantiate("#machine-site", { origin: site.origin, top: inFrame });
  const isDefault = find<HTMLInputElement>("input", row);
  Object.assign(isDefault, {
    checked: site.default,
    ariaLabel: `${machine} is the default of ${nameOf(site)}`,
    onchange: () => change(grantRequest(site, machine, true, isDefault.checked)),
  });
  Object.assign(find("button", row), {
    ariaLabel: `Revoke ${machine} from ${nameOf(site)}`,
    onclick: () => change(grantRequest(site, machine, false, false)),
  });
  return row;
}

export function machineSection({ name, command, sites }: Machine, change: Change): DocumentFragment {
  const section = instantiate("#machine", { name, command: command.join(" ") });
  find("ul", section).append(...sites.map((site) => grantRow(name, site, change)));
  return section;
}

/** Fills a site's menu of where its work runs. Choosing a machine also allows it. */
export function offerMachines(menu: HTMLSelectElement, place: Place, machines: Machine[], change: Change): void {
  const present = machines.find(({ sites }) => sites.some((site) => site.default && isSamePlace(site, place)));
  menu.append(...machines.map(({ name }) => new Option(`On ${name}`, name)));
  Object.assign(menu, {
    value: present?.name ?? "",
    ariaLabel: `Where ${nameOf(place)} computes`,
    onchange: () => change(grantRequest(place, menu.value || (present?.name ?? ""), true, menu.value !== "")),
  });
}
