/** The matrix product, with NumPy's rules for vectors and for stacks of matrices. */
import { bytesOf, cType, type DType, kindOf } from "../dtype.ts";
import { define } from "../engine/device.ts";
import { dense, dtypeOf, formula, type Job, type Node, reshape, task, type View } from "../graph.ts";
import localTiles from "../kernels/local-tiles.cl";
import shared from "../kernels/product.cl";
import registerTiles from "../kernels/register-tiles.cl";
import { broadcastShapes, broadcastTo, type Shape, showShape, sizeOf, slice } from "../layout.ts";
import { cast, commonType } from "./cast.ts";
import { apply } from "./elementwise.ts";
import { sum } from "./reduce.ts";
import { type DeviceTraits, type Product, type Tuning, tune } from "./tuning.ts";

const PRODUCT_SOURCES: Record<Tuning["file"], string> = {
  "local-tiles.cl": shared + localTiles,
  "register-tiles.cl": shared + registerTiles,
};

/** A program to build, and the range to launch its kernel over. */
export interface MatmulKernel extends Omit<Tuning, "file"> {
  source: string;
}

/**
 * The kernel behind `np.matmul`, for programs that launch it themselves. It is `multiply(a, b, c, n)`, for n × n matrices
 * of floats.
 */
export function matmulKernel(device: DeviceTraits, n: number): MatmulKernel {
  if (!Number.isInteger(n) || n < 1) throw new RangeError(`matmulKernel: n must be a whole number from 1 up, not ${n}`);
  const { file, defines, global, local } = tune(device, { type: "float", batches: 1, m: n, n, depth: n });
  return { source: PRODUCT_SOURCES[file], defines: { ...defines, SQUARE: 1 }, global, local };
}

/** Below this many elements of the result, tiles would be mostly empty. */
const SMALLEST_TILED = 64;
const MOST_TERMS = 2 ** 30;

async function multiply({ device, out, table }: Job, a: Node, b: Node, product: Product): Promise<void> {
  const { batches, m, n, depth } = product;
  const { floatLanes } = await device.traits();
  const { file, defines, global, local } = tune({ ...device.gpu.device, type: device.style, floatLanes }, product);
  const kernels = await device.kernels<"multiply">(define(defines) + PRODUCT_SOURCES[file]);
  const strides = [a.size === m * depth ? 0 : m * depth, b.size === depth * n ? 0 : depth * n];
  kernels.multiply(
    { global: [...global, batches], local: [...local, 1] },
    table(a),
    table(b),
    out,
    n,
    m,
    depth,
    ...strides,
  );
}

/** Both have two or more dimensions, and one real type of 4 or 8 bytes. */
function tiled(a: View, b: View, batch: Shape): View {
  const dtype = dtypeOf(a);
  const [m, depth, n] = [...a.shape.slice(-2), b.shape.at(-1)] as [number, number, number];
  const stacked = (view: View): Node =>
    dense(sizeOf(view.shape.slice(0, -2)) === 1 ? view : broadcastTo(view, [...batch, ...view.shape.slice(-2)]));
  const [left, right] = [stacked(a), stacked(b)];
  // Signed integers are multiplied as unsigned ones, which gives the same bits and may overflow.
  const type = `${kindOf(dtype) === "i" ? "u" : ""}${cType(dtype)}` as Product["type"];
  const product = { type, batches: sizeOf(batch), m, n, depth };
  return task(dtype, [...batch, m, n], { tables: [left, right], run: (job) => multiply(job, left, right, product) });
}

function ofMatrices(a: View, b: View, batch: Shape): View {
  const dtype = dtypeOf(a);
  if (bytesOf(dtype) < 4) {
    const wide: DType = dtype === "float16" ? "float32" : "uint32";
    return cast(ofMatrices(cast(a, wide), cast(b, wide), batch), dtype);
  }
  const [m, depth, n] = [...a.shape.slice(-2), b.shape.at(-1)] as [number, number, number];
  if ((m === 1 || n === 1 || m * n < SMALLEST_TILED || depth === 0) && sizeOf(batch) * m * n * depth <= MOST_TERMS) {
    return sum(apply("multiply", slice(a, ["...", null]), slice(b, ["...", null, ":", ":"])), { axis: -2, dtype });
  }
  if (kindOf(dtype) !== "c") return tiled(a, b, batch);
  const parts = (view: View): View[] => [apply("real", view), apply("imag", view)];
  const rights = parts(b);
  const products = parts(a).flatMap((left) => rights.map((right) => tiled(left, right, batch)));
  return formula(dtype, [...batch, m, n], `(${cType(dtype)})($0 - $3, $1 + $2)`, products);
}

export function matmul(a: View, b: View): View {
  const refuse = (reason: string): never => {
    throw new RangeError(`matmul: shapes ${showShape(a.shape)} and ${showShape(b.shape)} do not fit: ${reason}`);
  };
  if (a.shape.length === 0 || b.shape.length === 0) refuse("for a single value, use multiply");
  const left = a.shape.length === 1 ? slice(a, [null]) : a;
  const right = b.shape.length === 1 ? slice(b, [":", null]) : b;
  if (left.shape.at(-1) !== right.shape.at(-2))
    refuse(`${left.shape.at(-1)} columns against ${right.shape.at(-2)} rows`);
  const call = `matmul of ${showShape(a.shape)} and ${showShape(b.shape)}`;
  const batch = broadcastShapes(call, [left.shape.slice(0, -2), right.shape.slice(0, -2)]);
  const dtype = commonType([a, b]);
  const shape = [...batch, ...a.shape.slice(-2, -1), ...(b.shape.length > 1 ? b.shape.slice(-1) : [])];
  return reshape(ofMatrices(cast(left, dtype), cast(right, dtype), batch), shape);
}
