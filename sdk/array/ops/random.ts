/** Counter-based random numbers: element `i` depends on the seed, the stream and `i` alone. */

import type { KernelArgument } from "../../core/index.ts";
import { bytesOf, cType, type DType, encode, isInteger, limitsOf } from "../dtype.ts";
import { ceilDivide, define, type Macros } from "../engine/device.ts";
import { task, type View } from "../graph.ts";
import randomSource from "../kernels/random.cl";
import { type Shape, sizeOf } from "../layout.ts";
import { oneOf } from "../options.ts";
import { cast } from "./cast.ts";

export interface Stream {
  seed: bigint;
  stream: number;
}

const CPU_BLOCKS = 2048;

function generate<Name extends string>(
  name: Name,
  dtype: DType,
  shape: Shape,
  blocks: number,
  macros: Macros,
  values: KernelArgument[],
): View {
  return task(dtype, shape, {
    async run({ device, out }) {
      const kernels = await device.kernels<Name>(define({ ...macros, ITEMS: CPU_BLOCKS }) + randomSource);
      const [count, local] = device.style === "cpu" ? [ceilDivide(blocks, CPU_BLOCKS), 1] : [blocks, device.group];
      device.launch(kernels[name], count, local, out, blocks, ...values);
    },
  });
}

/** `offset + scale × x`, where `x` is uniform on [0, 1) or standard normal. */
export function floats(
  name: "uniform" | "normal",
  shape: Shape,
  dtype: DType,
  from: Stream,
  offset: number,
  scale: number,
): View {
  const T = cType(oneOf("dtype", dtype, ["float32", "float64"]));
  const macros = { T, DOUBLES: Number(dtype === "float64") };
  const blocks = ceilDivide(sizeOf(shape) * bytesOf(dtype), 16);
  return generate(name, dtype, shape, blocks, macros, [
    from.stream,
    from.seed,
    encode(dtype, offset),
    encode(dtype, scale),
  ]);
}

/** From `low` up to but not including `high`. */
export function integers(shape: Shape, dtype: DType, from: Stream, low: bigint, high: bigint): View {
  if (!isInteger(dtype)) throw new TypeError(`random.integers needs an integer dtype, not ${dtype}`);
  const [least, most] = limitsOf(dtype);
  if (low >= high || low < least || high > most + 1n)
    throw new RangeError(`[${low}, ${high}) is no range of ${dtype} values`);
  const bounds = [low, high - low].map((value) => BigInt.asUintN(64, value));
  return cast(generate("integers", "uint64", shape, sizeOf(shape), {}, [from.stream, from.seed, ...bounds]), dtype);
}
