/** Chromium's flags for WebGPU on Linux. */

/** With this alone, a headless browser has only the software adapter, SwiftShader. */
export const WEBGPU = "--enable-unsafe-webgpu";
export const HARDWARE_WEBGPU = [
  "--enable-features=Vulkan",
  "--use-angle=vulkan",
  "--disable-vulkan-surface",
  "--ignore-gpu-blocklist",
  "--enable-gpu",
];
