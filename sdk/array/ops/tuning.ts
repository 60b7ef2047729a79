/** Picks the kernel of the matrix product, and its tiles, for a device and a size. */

export interface DeviceTraits {
  type: string;
  computeUnits: number;
  maxWorkGroupSize: number;
  /** `CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT`. */
  floatLanes: number;
}

/** `batches` products of an m × depth matrix and a depth × n one. */
export interface Product {
  type: "float" | "double" | "uint" | "ulong";
  batches: number;
  m: number;
  n: number;
  depth: number;
}

export interface Tuning {
  /** The kernel's file, whose text goes after that of product.cl. */
  file: "register-tiles.cl" | "local-tiles.cl";
  defines: Record<string, number | string>;
  global: [number, number];
  local: [number, number];
}

const bytesOf = ({ type }: Product): 4 | 8 => (type === "float" || type === "uint" ? 4 : 8);

export function tune(device: DeviceTraits, product: Product): Tuning {
  return device.type === "cpu" ? registerTiles(device, product) : localTiles(device, product);
}

function registerTiles(device: DeviceTraits, product: Product): Tuning {
  // The tile fills most of the vector registers: 24 of 32 with AVX-512, 12 of 16 with AVX2, and 8 of 16 with the vectors
  // of four floats that WebAssembly has.
  const isNarrow = device.floatLanes === 4;
  const ROWS = isNarrow ? 4 : 6;
  const VECTORS = device.floatLanes >= 16 ? 4 : 1;
  const WIDTH = (isNarrow ? 32 : 64) / bytesOf(product);
  const columns = [VECTORS * WIDTH, WIDTH].find((count) => count <= product.n) ?? 1;
  return {
    file: "register-tiles.cl",
    defines: { T: product.type, ROWS, VECTORS, WIDTH },
    global: [Math.ceil(product.m / ROWS), Math.ceil(product.n / columns)],
    local: [1, 1],
  };
}

function tileShape(TILE_ROWS: number, TILE_COLUMNS: number, DEPTH: number, ITEM_ROWS: number, ITEM_COLUMNS: number) {
  return { TILE_ROWS, TILE_COLUMNS, DEPTH, ITEM_ROWS, ITEM_COLUMNS };
}
type TileShape = ReturnType<typeof tileShape>;

/** By the size of an element, largest first. On an H100, each is the fastest of the shapes tried, or near it, at some size. */
const TILE_SHAPES = {
  4: [tileShape(128, 128, 8, 8, 16), tileShape(64, 64, 16, 8, 4), tileShape(64, 32, 32, 4, 4)],
  8: [tileShape(64, 128, 8, 8, 8), tileShape(64, 64, 8, 8, 4), tileShape(64, 32, 16, 4, 4)],
};
/** The shapes of `TILE_SHAPES` take 128 work-items. This shape takes 64. */
const SMALL_GROUP_SHAPE = tileShape(32, 32, 16, 4, 4);

function localTiles(device: DeviceTraits, product: Product): Tuning {
  const { batches, m, n } = product;
  const shapes = TILE_SHAPES[bytesOf(product)];
  // Large tiles reuse each load more, but pay only if there are enough of them for every compute unit.
  const filling = shapes.find(
    ({ TILE_ROWS, TILE_COLUMNS }) =>
      m >= TILE_ROWS && n >= TILE_COLUMNS && batches * m * n >= TILE_ROWS * TILE_COLUMNS * device.computeUnits,
  );
  return withTiles(
    product,
    device.maxWorkGroupSize < 128 ? SMALL_GROUP_SHAPE : (filling ?? (shapes.at(-1) as TileShape)),
  );
}

function withTiles(product: Product, shape: TileShape): Tuning {
  const { m, n, depth } = product;
  const WIDTH = 16 / bytesOf(product);
  const [across, down] = [shape.TILE_COLUMNS / shape.ITEM_COLUMNS, shape.TILE_ROWS / shape.ITEM_ROWS];
  return {
    file: "local-tiles.cl",
    defines: { T: product.type, WIDTH, ...shape, WHOLE_PACKS: Number(n % WIDTH === 0 && depth % WIDTH === 0) },
    global: [Math.ceil(n / shape.TILE_COLUMNS) * across, Math.ceil(m / shape.TILE_ROWS) * down],
    local: [across, down],
  };
}
