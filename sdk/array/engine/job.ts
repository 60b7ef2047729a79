/** What an operation is lowered with. It queues nothing itself: it lists commands, which are replayed at each evaluation. */
import type { Range, TypedArray } from "../../core/index.ts";
import type { DType } from "../dtype.ts";
import type { View } from "../graph.ts";
import { ceilDivide, type Device, type KernelName } from "./device.ts";
import { type Expression, type Indexing, type Surroundings, writeExpression } from "./expression.ts";
import type { Memory, Value } from "./memory.ts";
import type { Entry } from "./trace.ts";

export type { Memory, Value };

/** What a step that runs in the page can do. */
export interface Page {
  /** By default all of the memory, in its own type. `first` and `count` are in elements. */
  read(memory: Memory, dtype?: DType, count?: number, first?: number): Promise<TypedArray>;
  /** `offset` is in bytes. */
  write(memory: Memory, values: TypedArray, offset?: number): void;
  /** What the operation's call was given. */
  payload: unknown;
}

export type Command =
  | { kind: "launch"; kernel: KernelName; range: Range; values: Value[] }
  | { kind: "fill"; memory: Memory; byte: number }
  | { kind: "page"; run(page: Page): void | Promise<void> };

export interface Lowering extends Surroundings {
  valueOf(entry: Entry): Memory;
  scratch(bytes: number): Memory;
}

export class Job {
  readonly commands: Command[] = [];
  readonly tables: Memory[];
  readonly #lowering: Lowering;
  readonly #sources: readonly Entry[];

  /** `sources` has the entries of the inputs, and then those of the tables. */
  constructor(
    readonly device: Device,
    readonly inputs: readonly View[],
    sources: readonly Entry[],
    readonly outputs: Memory[],
    lowering: Lowering,
  ) {
    this.#lowering = lowering;
    this.#sources = sources;
    this.tables = sources.slice(inputs.length).map((entry) => lowering.valueOf(entry));
  }

  /** An input with all that is fused into it. */
  expression(input: number, indexing?: Indexing): Expression {
    return writeExpression(this.inputs[input] as View, this.#sources[input] as Entry, this.#lowering, indexing);
  }

  /** The value of an input that is a constant. */
  scalar(input: number): Value {
    return this.#lowering.valueOf(this.#sources[input] as Entry);
  }

  /** A buffer with any contents, which is the operation's until it ends. */
  scratch(bytes: number): Memory {
    return this.#lowering.scratch(bytes);
  }

  /** The kernels of a program, which is built only if one of them is launched. */
  kernels<Name extends string>(source: string): Record<Name, KernelName> {
    const build = this.device.buildOf(source);
    return new Proxy({} as Record<Name, KernelName>, { get: (_, name) => ({ build, name }) });
  }

  /** Runs `kernel` on at least `count` work-items. A fixed group size keeps PoCL from compiling it again for each count. */
  launch(kernel: KernelName, count: number, local: number, ...values: Value[]): void {
    this.launchRange(kernel, { global: ceilDivide(count, local) * local, local }, ...values);
  }

  launchRange(kernel: KernelName, range: Range, ...values: Value[]): void {
    if (![range.global].flat().includes(0)) this.commands.push({ kind: "launch", kernel, range, values });
  }

  fill(memory: Memory, byte: number): void {
    this.commands.push({ kind: "fill", memory, byte });
  }

  /** `run` takes its place among the launches. If it throws, the operation's results fail. */
  inPage(run: (page: Page) => void | Promise<void>): void {
    this.commands.push({ kind: "page", run });
  }
}
