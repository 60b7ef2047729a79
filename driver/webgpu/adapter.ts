/** Finds the browser's GPU, and says what it can do. */
import { type Facts, timerNanoseconds } from "../api/device.ts";
import { EXTENSIONS } from "../compiler/contract.ts";

/** The addresses above this are those of the other memories in `prelude.wgsl`. */
const MOST_MEMORY = 0xf0000000;
/** WebGPU does not tell how many compute units a GPU has. These are guesses for a graphics card, and for any other GPU. */
const [CARD_UNITS, OTHER_UNITS] = [64, 16];
const LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxComputeWorkgroupStorageSize",
  "maxComputeInvocationsPerWorkgroup",
  "maxComputeWorkgroupSizeX",
] as const;

/** Null without WebGPU. */
export async function findAdapter(): Promise<GPUAdapter | null> {
  return (
    (await globalThis.navigator?.gpu?.requestAdapter({ powerPreference: "high-performance" }).catch(() => null)) ?? null
  );
}

export function factsOf({ info, limits }: GPUAdapter, isolated: boolean): Facts {
  const model = info.description || `${info.vendor} ${info.architecture}`.trim();
  const notes = ["cl_pagecl_emulated_fp64", ...(info.isFallbackAdapter ? ["cl_pagecl_software_gpu"] : [])];
  const memoryBytes = Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize, MOST_MEMORY);
  return {
    target: "gpu",
    name: model ? `Built-in GPU (${model})` : "Built-in GPU",
    extensions: [...EXTENSIONS.gpu, ...notes].join(" "),
    units: ["nvidia", "amd"].includes(info.vendor) ? CARD_UNITS : OTHER_UNITS,
    memoryBytes: memoryBytes - (memoryBytes % 2 ** 16),
    localBytes: limits.maxComputeWorkgroupStorageSize,
    mostItemsInGroup: Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX),
    lanes: info.subgroupMaxSize || 32,
    printBytes: 2 ** 20,
    timerNanoseconds: Math.max(100_000, timerNanoseconds(isolated)),
  };
}

/** An adapter can expire while a page waits, so a device comes from a fresh one. */
export async function openDevice({ limits }: GPUAdapter): Promise<GPUDevice> {
  const adapter = await findAdapter();
  if (!adapter) throw new Error("the browser no longer offers it");
  return adapter.requestDevice({ requiredLimits: Object.fromEntries(LIMITS.map((name) => [name, limits[name]])) });
}
