import type { DeviceDescription } from "pagecl";
import { reachableDevices } from "../frame/devices.ts";
import { byId, element, formatCount } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import source from "./square.cl";

function card(device: DeviceDescription): HTMLElement {
  const mebibytes = (bytes: number) => `${formatCount(bytes / 2 ** 20)} MiB`;
  const facts = {
    Machine: device.machine ?? "This computer",
    Type: device.type.toUpperCase(),
    Vendor: device.vendor,
    Platform: device.platform,
    Version: device.version,
    Driver: device.driver,
    "Compute units": `${device.computeUnits}${device.builtIn ? "" : ` at ${formatCount(device.clockMHz)} MHz`}`,
    Memory: mebibytes(device.memoryBytes),
    "Largest buffer": mebibytes(device.maxBufferBytes),
    "Local memory": `${formatCount(device.localMemoryBytes / 1024)} KiB`,
    "Largest work-group": formatCount(device.maxWorkGroupSize),
    Doubles: device.fp64Emulated ? "emulated" : device.fp64 ? "yes" : "no",
    Halves: device.fp16 ? "yes" : "no",
    Images: device.images ? "yes" : "no",
    Extensions: device.extensions.join(", "),
  };
  const terms = Object.entries(facts).flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]);
  return element("section", { className: "card" }, element("h2", {}, device.name), element("dl", {}, ...terms));
}

example(async (gpu) => {
  byId("devices").replaceChildren(...(await reachableDevices()).map(card));
  const { kernels } = await gpu.build<"square">(source);

  return async () => {
    using values = gpu.buffer(Int32Array, 1000);
    kernels.square(values.length, values);
    const ok = (await values.read()).every((value, i) => value === i * i);
    const outcome = ok ? "the right result" : `a wrong result${gpu.device.builtIn ? "" : ". Run `pagecl doctor`"}`;
    return { ok, message: `PageCL ${cl.version} built and ran a kernel on this device, with ${outcome}.` };
  };
});
