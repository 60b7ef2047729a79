/** `np.random`. */
import { requireDType } from "../dtype.ts";
import { type Shape, toShape } from "../layout.ts";
import type { Bridge, NDArray } from "../ndarray.ts";
import { floats, integers, type Stream } from "../ops/random.ts";
import { finite, known, whole } from "../options.ts";
import type { IntegerType } from "../types.ts";

type Seed = number | bigint;
type Drawing<Type, Default extends Type & NDArray["dtype"], Options> = <D extends Type & NDArray["dtype"] = Default>(
  shape: number | Shape,
  options?: Options & { dtype?: D; seed?: Seed },
) => NDArray<NoInfer<D>>;

export interface Random {
  /** From `low` (0) to `high` (1). */
  uniform: Drawing<"float32" | "float64", "float64", { low?: number; high?: number }>;
  /** With the mean `loc` (0) and the standard deviation `scale` (1). */
  normal: Drawing<"float32" | "float64", "float64", { loc?: number; scale?: number }>;
  /** From `low` (0) up to but not including `high` (2). */
  integers: Drawing<IntegerType, "int64", { low?: number | bigint; high?: number | bigint }>;
  /** Makes the calls that give no seed of their own repeatable. Each of them draws from a new stream. */
  seed(seed: Seed): void;
}

const toBigInt = (name: string, value: number | bigint): bigint =>
  typeof value === "bigint" ? value : BigInt(whole(name, value));

function toSeed(given: Seed): bigint {
  const seed = toBigInt("seed", given);
  if (seed !== BigInt.asUintN(64, seed)) throw new RangeError(`seed must be from 0 to 2^64 - 1, not ${seed}`);
  return seed;
}

export function random(bridge: Bridge): Random {
  let last: Stream = { seed: crypto.getRandomValues(new BigUint64Array(1))[0] as bigint, stream: 0 };
  function streamFor(seed: Seed | undefined): Stream {
    if (seed !== undefined) return { seed: toSeed(seed), stream: 0 };
    last = { ...last, stream: last.stream + 1 };
    return last;
  }
  return {
    uniform(shape, options = {}) {
      const { low = 0, high = 1, dtype = "float64", seed } = known("uniform", options, "low", "high", "dtype", "seed");
      return bridge.wrap(
        floats("uniform", toShape(shape), dtype, streamFor(seed), finite("low", low), finite("high", high) - low),
      );
    },
    normal(shape, options = {}) {
      const { loc = 0, scale = 1, dtype = "float64", seed } = known("normal", options, "loc", "scale", "dtype", "seed");
      if (finite("scale", scale) < 0) throw new RangeError(`scale cannot be negative, and is ${scale}`);
      return bridge.wrap(floats("normal", toShape(shape), dtype, streamFor(seed), finite("loc", loc), scale));
    },
    integers(shape, options = {}) {
      const { low = 0, high = 2, dtype = "int64", seed } = known("integers", options, "low", "high", "dtype", "seed");
      return bridge.wrap(
        integers(toShape(shape), requireDType(dtype), streamFor(seed), toBigInt("low", low), toBigInt("high", high)),
      );
    },
    seed(seed) {
      last = { seed: toSeed(seed), stream: 0 };
    },
  };
}
