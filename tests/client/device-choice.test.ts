import { expect, test } from "vitest";
import { merit } from "../../client/everyday/gpu.ts";

test("a discrete GPU comes before integrated graphics, and that before any CPU", () => {
  const devices = [
    { name: "Xeon", type: "cpu", integrated: false, computeUnits: 256, clockMHz: 3800 },
    { name: "Iris Xe", type: "gpu", integrated: true, computeUnits: 96, clockMHz: 1300 },
    { name: "RTX 4060", type: "gpu", integrated: false, computeUnits: 24, clockMHz: 1890 },
  ];
  expect(devices.sort((a, b) => merit(b) - merit(a)).map(({ name }) => name)).toEqual(["RTX 4060", "Iris Xe", "Xeon"]);
});
