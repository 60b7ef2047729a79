/** The device picker, whose choice holds for all examples in this tab. */
import type { Gpu } from "pagecl";
import { byId, element } from "./dom.ts";

const DEVICE_KEY = "pagecl-examples:device:1";
const picker = byId<HTMLSelectElement>("device");

export async function openPicked(signal: AbortSignal): Promise<Gpu> {
  const devices = await cl.devices();
  const device = devices.find(({ index, name }) => `${index} ${name}` === sessionStorage.getItem(DEVICE_KEY));
  const gpu = await cl.open({ device, signal });
  const options = devices.map(({ index, name, type }) =>
    element("option", { value: `${index} ${name}` }, `${type.toUpperCase()} · ${name}`),
  );
  picker.replaceChildren(...options);
  picker.selectedIndex = gpu.device.index;
  byId("lane").textContent = cl.lane.name === "shared" ? "Shared-file lane" : `Port lane: ${cl.lane.reason}`;
  return gpu;
}

export function onDevicePicked(listener: () => void): void {
  picker.addEventListener("change", () => {
    sessionStorage.setItem(DEVICE_KEY, picker.value);
    listener();
  });
}
