/** The devices of all the machines that a site may use. A machine's name is "" for this computer. */

import type { DeviceDescription } from "../calls/descriptions.ts";
import { descriptionsOf } from "../calls/handlers/platforms.ts";
import { CLDevice } from "../calls/handles.ts";
import { fail, show } from "../session/errors.ts";
import { CL_INVALID_VALUE } from "../wire/generated/constants.ts";
import { isMachineName, type ListedMachine } from "../wire/news.ts";
import type { OpenOptions } from "./types.ts";

/** Stands for the devices of a machine that has never had a session. Opening it gives the machine's best. */
function unseen(machine: string): DeviceDescription {
  return {
    ...{ name: `The devices of ${machine}`, vendor: "", platform: "", version: "", driver: "", type: "custom" },
    ...{ computeUnits: 0, clockMHz: 0, memoryBytes: 0, maxBufferBytes: 0, localMemoryBytes: 0, maxWorkGroupSize: 0 },
    ...{
      builtIn: false,
      software: false,
      fp64Emulated: false,
      integrated: false,
      fp64: false,
      fp16: false,
      images: false,
      extensions: [],
      handle: new CLDevice(),
    },
    ...{ machine, index: 0, indexOnMachine: -1 },
  };
}

function remembered({ name, platforms }: ListedMachine): DeviceDescription[] {
  if (name === "") return [];
  return platforms ? descriptionsOf(platforms, name, () => new CLDevice()) : [unseen(name)];
}

/**
 * `ask` gives a machine's devices from a session there, and `isOpen` says whether there is one. A machine that does not
 * answer is listed as it was last seen, unless the page's own calls would go to it.
 */
export async function listMachines(
  machines: ListedMachine[],
  isOpen: (name: string) => boolean,
  ask: (name: string) => Promise<DeviceDescription[]>,
): Promise<DeviceDescription[]> {
  const lists = machines.map((machine) =>
    machine.ask || isOpen(machine.name)
      ? ask(machine.name).catch((error) => (machine.default ? Promise.reject(error) : remembered(machine)))
      : remembered(machine),
  );
  return (await Promise.all(lists))
    .flat()
    .map((device, index) => Object.freeze(device.index === index ? device : { ...device, index }));
}

export interface Wanted {
  /** Undefined for the machine that the page's own calls go to. */
  machine?: string;
  /** The entry that was meant, if it is known. */
  entry?: DeviceDescription;
}

/** `listed` is what `cl.devices()` last gave, if that reached beyond one session. */
export function wantedBy({ machine, device }: OpenOptions, listed: DeviceDescription[]): Wanted {
  if (machine != null && !isMachineName(machine))
    fail(CL_INVALID_VALUE, `machine must be the name of a machine, or null for this computer, not ${show(machine)}`);
  const named = machine === null ? "" : machine;
  const isEntry = typeof device === "object" && device !== null && "indexOnMachine" in device;
  const entry = isEntry ? device : listed.find(({ index, handle }) => device === index || device === handle);
  if (!entry) {
    const isUnlisted = typeof device === "number" && listed.length > 0;
    if (isUnlisted) fail(CL_INVALID_VALUE, `device is ${device}, and cl.devices() has ${listed.length} entries`);
    return { machine: named };
  }
  if (named !== undefined && named !== (entry.machine ?? ""))
    fail(
      CL_INVALID_VALUE,
      `device ${entry.index} is not on ${named || "this computer"}; give the device or the machine`,
    );
  return { machine: entry.machine ?? "", entry };
}
