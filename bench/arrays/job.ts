/** What the benchmark of arrays runs, and how its shapes are drawn. */
import type * as jax from "@jax-js/jax";
import type { Arrays, DType, NDArray } from "pagecl/array";

/** Its values are a hash of each index, from 0 to 1, or for integers from 0 to `below`. */
export interface Input {
  shape: number[];
  dtype: DType;
  below?: number;
}

/** A job's inputs have these names. */
export type Name = "a" | "b" | "c";
export type Inputs = Partial<Record<Name, Input>>;

export interface Job {
  name: string;
  inputs(draw: Draw): Inputs;
  js(given: { np: Arrays } & Record<Name, NDArray>): NDArray | Promise<NDArray>;
  /** Statements for NumPy or CuPy, which is `xp`. The last line is the result. */
  python: string;
  /** jax-js has no doubles, so this gets floats. The built-in devices then get floats too. */
  jax?(given: { np: typeof jax.numpy; random: typeof jax.random } & Record<Name, jax.Array>): jax.Array;
  /** How far results may differ, as a share of the largest. By default it follows from the result's type. */
  tolerance?: number;
  /** What to compare, where the results themselves may rightly differ. The Python names the result `result`. */
  compare?: { js(np: Arrays, result: NDArray): NDArray; python: string };
  /** The job has the same size on every device, and counts as neither small nor large. */
  fixed?: "loop" | "steps";
}

/** The typical number of elements, and the typical side of a matrix for cubic work. */
export interface Scale {
  count: number;
  side: number;
}

export class Draw {
  #state: number;

  constructor(
    seed: number,
    readonly scale: Scale,
  ) {
    this.#state = seed;
  }

  /** A whole number whose logarithm is uniform. */
  between(least: number, most: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    const share = (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
    return Math.max(1, Math.round(least * (most / least) ** share));
  }

  pick<Choice>(...choices: Choice[]): Choice {
    return choices[this.between(1e6, 2e6) % choices.length] as Choice;
  }

  float(): "float32" | "float64" {
    return this.pick("float32", "float64");
  }

  count(share = 1): number {
    return this.between(0.7 * share * this.scale.count, 1.4 * share * this.scale.count);
  }

  side(share = 1): number {
    return this.between(0.8 * share * this.scale.side, 1.25 * share * this.scale.side);
  }

  /** As many rows of that length as make about `count(share)` elements. */
  rows(length: number, share = 1): [number, number] {
    return [Math.ceil(this.count(share) / length), length];
  }

  /** A tall, a wide or a nearly square shape. */
  matrix(share = 1): [number, number] {
    const root = Math.sqrt(this.scale.count * share);
    const [long, short] = this.rows(this.pick(this.between(3, 64), this.between(root / 2, root)), share);
    return this.pick<[number, number]>([long, short], [short, long]);
  }
}

/** What is timed. */
export interface Work {
  job: string;
  inputs: Inputs;
}

/** Some elements of a result, with the parts of a complex one in turn. */
export interface Answer {
  shape: readonly number[];
  dtype: string;
  values: number[];
}

/** A job is timed for this many calls at least. */
export const LEAST_CALLS = 3;
export const SAMPLED_ELEMENTS = 61;
