/** The device picker, whose choice holds for all examples in this tab. */
import type { DeviceDescription, Gpu } from "pagecl";
import { byId, element } from "./dom.ts";

const DEVICE_KEY = "pagecl-examples:device:1";
const picker = byId<HTMLSelectElement>("device");

export async function openPicked(signal: AbortSignal): Promise<Gpu> {
  const devices = await cl.devices();
  const device = devices.find(({ index, name }) => `${index} ${name}` === sessionStorage.getItem(DEVICE_KEY));
  const gpu = await cl.open({ device, signal });
  const isOpened = ({ machine, indexOnMachine }: DeviceDescription): boolean =>
    machine === gpu.device.machine && [-1, gpu.device.indexOnMachine].includes(indexOnMachine);
  const options = devices.map((listed) => {
    // A machine's devices may be known only now that it is open.
    const { name, type, machine } = isOpened(listed) ? gpu.device : listed;
    const label = `${machine ? `${machine} · ` : ""}${type.toUpperCase()} · ${name}`;
    return element("option", { value: `${listed.index} ${name}`, selected: isOpened(listed) }, label);
  });
  picker.replaceChildren(...options);
  byId("lane").textContent = gpu.cl.lane.name === "shared" ? "Shared-file lane" : `Port lane: ${gpu.cl.lane.reason}`;
  return gpu;
}

export function onDevicePicked(listener: () => void): void {
  picker.addEventListener("change", () => {
    sessionStorage.setItem(DEVICE_KEY, picker.value);
    listener();
  });
}
