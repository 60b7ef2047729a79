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

/** Largest first. On an H100, each is the fastest of 18 shapes, or near it, at some size. */
const TILE_SHAPES = [
  { TILE_ROWS: 128, TILE_COLUMNS: 128, DEPTH: 8, ITEM_ROWS: 16, ITEM_COLUMNS: 8 },
  { TILE_ROWS: 64, TILE_COLUMNS: 64, DEPTH: 16, ITEM_ROWS: 8, ITEM_COLUMNS: 4 },
  { TILE_ROWS: 64, TILE_COLUMNS: 32, DEPTH: 32, ITEM_ROWS: 4, ITEM_COLUMNS: 4 },
] as const;
/** Those take 128 work-items, and this one 64. */
const SMALL_GROUP_SHAPE = { TILE_ROWS: 32, TILE_COLUMNS: 32, DEPTH: 16, ITEM_ROWS: 4, ITEM_COLUMNS: 4 };

function localTiles(device: DeviceTraits, n: number): Tuning {
  // Large tiles reuse each load more, but pay only if there are enough of them for every compute unit.
  const filling = TILE_SHAPES.find(
    ({ TILE_ROWS, TILE_COLUMNS }) => n * n >= TILE_ROWS * TILE_COLUMNS * device.computeUnits,
  );
  const shape = device.maxWorkGroupSize < 128 ? SMALL_GROUP_SHAPE : (filling ?? TILE_SHAPES[2]);
  const [across, down] = [shape.TILE_COLUMNS / shape.ITEM_COLUMNS, shape.TILE_ROWS / shape.ITEM_ROWS];
  return {
    file: "local-tiles.cl",
    defines: { ...shape, WHOLE_QUADS: Number(n % 4 === 0) },
    global: [Math.ceil(n / shape.TILE_COLUMNS) * across, Math.ceil(n / shape.TILE_ROWS) * down],
    local: [across, down],
  };
}
