/** Picks the tuned matrix product for a device and a size. Every kernel here is `multiply(a, b, c, n)`. */

export interface DeviceTraits {
  type: string;
  computeUnits: number;
  maxWorkGroupSize: number;
  /** `CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT`. */
  floatLanes: number;
}

export interface Tuning {
  file: "register-tiles.cl" | "local-tiles.cl";
  defines: Record<string, number>;
  global: [number, number];
  local: [number, number];
}

export function tune(device: DeviceTraits, n: number): Tuning {
  return device.type === "cpu" && n >= 16 ? registerTiles(device, n) : localTiles(device, n);
}

function registerTiles(device: DeviceTraits, n: number): Tuning {
  // The tile fills most of the vector registers: 24 of 32 with AVX-512, and 12 of 16 with AVX2.
  const ROWS = 6;
  const VECTORS = device.floatLanes >= 16 && n >= 64 ? 4 : 1;
  return {
    file: "register-tiles.cl",
    defines: { ROWS, VECTORS },
    global: [Math.ceil(n / ROWS), Math.ceil(n / (VECTORS * 16))],
    local: [1, 1],
  };
}

function localTiles(device: DeviceTraits, n: number): Tuning {
  // Large tiles reuse each load more, but pay only if there are enough of them for every compute unit.
  const fillsDevice = (tile: number) => Math.ceil(n / tile) ** 2 >= device.computeUnits;
  const SIDE = device.maxWorkGroupSize >= 256 && fillsDevice(64) ? 16 : 8;
  const QUADS = SIDE === 16 && fillsDevice(128) ? 2 : 1;
  const DEPTH = QUADS === 2 ? 8 : 16;
  const items = Math.ceil(n / (SIDE * QUADS * 4)) * SIDE;
  return { file: "local-tiles.cl", defines: { SIDE, QUADS, DEPTH }, global: [items, items], local: [SIDE, SIDE] };
}
