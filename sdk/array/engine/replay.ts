/** Runs a schedule on the buffers and constants of one trace. */
import type { KernelArgument } from "../../core/index.ts";
import type { Constant, Storage, Task } from "../graph.ts";
import type { Bytes, Device } from "./device.ts";
import type { Command, Page } from "./job.ts";
import type { Lifetimes } from "./lifetimes.ts";
import { Memory, type Value } from "./memory.ts";
import type { Need, Schedule, Step } from "./schedule.ts";
import type { Entry } from "./trace.ts";

/** A long evaluation waits for the device this often, so that queued commands stay few and the page stays alive. */
const STEPS_BETWEEN_WAITS = 1024;
/** A kernel on this many elements runs longer than it takes to queue. */
const LARGE = 2 ** 22;
/** A kept part waits for the collector, so beyond this many in one evaluation a single copy of the array is cheaper. */
const MOST_PARTS_KEPT = 16;

export class Replay {
  /** The buffer or the constant in each slot. An empty array has none. */
  readonly #values: KernelArgument[];
  /** The slots whose buffers are the evaluation's own, since they hold scratch or what can be computed again. */
  readonly #borrowed = new Set<number>();
  /** The slots of the kept nodes that the evaluation still needs. */
  readonly #retained = new Set<number>();
  #partsKept = 0;

  constructor(
    readonly device: Device,
    readonly lifetimes: Lifetimes,
    readonly entries: readonly Entry[],
  ) {
    this.#values = entries.map(({ role, node }) => (role === "constant" ? (node.recipe as Constant).value : null));
    for (const entry of entries) if (entry.role === "stored") this.#takeIn(entry);
  }

  async run({ steps, builds }: Schedule): Promise<void> {
    const { device } = this;
    try {
      await device.require(builds);
      for (const [index, step] of steps.entries()) {
        await this.#runStep(step);
        for (const slot of step.ends) this.#letGo(slot);
        // The device starts on long work while the rest is being queued. Steps 1, 2, 4, 8… keep it ahead at little cost.
        if ((index & (index + 1)) === 0 && index + 1 < steps.length && (step.size >= LARGE || index >= 7))
          device.flush();
        if ((index + 1) % STEPS_BETWEEN_WAITS === 0) await device.turn.aside(() => device.gpu.finish());
      }
    } finally {
      // What an unfinished step has written is no result.
      for (const slot of [...this.#borrowed, ...this.#retained]) this.#letGo(slot, false);
    }
  }

  #takeIn({ node, slot, keep }: Entry): void {
    const storage = node.storage as Storage;
    this.#values[slot] = storage.buffer as Bytes;
    if (node.recipe) {
      this.lifetimes.pool.detach(storage);
      this.#borrowed.add(slot);
      if (keep) this.#keep(slot);
    } else {
      this.#retain(slot);
    }
  }

  #entry(slot: number): Entry {
    return this.entries[slot] as Entry;
  }

  #retain(slot: number): void {
    this.lifetimes.retain(this.#entry(slot).node);
    this.#retained.add(slot);
  }

  #keep(slot: number): void {
    this.#retain(slot);
    this.#borrowed.delete(slot);
    this.lifetimes.keep(this.#entry(slot).node, this.#values[slot] as Bytes);
  }

  #letGo(slot: number, isResult = true): void {
    const { pool } = this.lifetimes;
    const node = this.entries[slot]?.node;
    if (node && this.#retained.delete(slot)) this.lifetimes.release(node);
    if (!this.#borrowed.delete(slot)) return;
    if (isResult && node?.owned) node.storage = pool.cache(this.#values[slot] as Bytes);
    else pool.give(this.#values[slot] as Bytes);
  }

  /** Whether nothing but this evaluation and the step's own results needs the values that `need` starts from. */
  #canTakeOver({ from = -1, mayTakeOver }: Need, step: Step): boolean {
    if (!mayTakeOver) return false;
    if (this.#borrowed.has(from)) return true;
    const { node: original } = this.#entry(from);
    let uses = 0;
    for (const output of this.#entry(step.slot).outputs ?? []) {
      if (output?.node.references) uses += output.node.sources.filter((source) => source === original).length;
    }
    return uses > 0 && original.references === uses + 1;
  }

  async #runStep(step: Step): Promise<void> {
    const { pool } = this.lifetimes;
    const values = this.#values;
    const inPlace = step.needs.filter((need) => this.#canTakeOver(need, step));
    for (const need of step.needs) {
      if (inPlace.includes(need)) continue;
      values[need.slot] = pool.spare(need.bytes) ?? (await pool.create(need.bytes));
      this.#borrowed.add(need.slot);
      if (need.from !== undefined) this.device.copy(values[need.from] as Bytes, values[need.slot] as Bytes, need.bytes);
    }
    // Results that use up a kept node cannot be computed again, so they are kept in its place, or fail for good.
    let isFinal = false;
    for (const { slot, from = -1 } of inPlace) {
      values[slot] = values[from] as Bytes;
      this.#borrowed.add(slot);
      if (this.#borrowed.delete(from)) continue;
      pool.detach(this.#entry(from).node.storage as Storage);
      isFinal = true;
    }
    const entry = this.#entry(step.slot);
    const outputs = (entry.outputs ?? [entry]).filter((output) => output !== undefined);
    try {
      for (const command of step.commands) {
        const waiting = this.#runCommand(command, entry);
        if (waiting) await waiting;
      }
    } catch (error) {
      for (const { node } of outputs) if (isFinal && node.references > 0) this.lifetimes.fail(node, error);
      throw error;
    }
    // While a part has its recipe, the kept array that it comes from must keep its old values.
    const isInTheWay = entry.apart && entry.node.sources.some(({ recipe }) => !recipe);
    if (isInTheWay && this.#partsKept++ < MOST_PARTS_KEPT) isFinal = true;
    for (const { slot, keep } of outputs) if (keep || isFinal) this.#keep(slot);
  }

  #resolve = (value: Value): KernelArgument => (value instanceof Memory ? (this.#values[value.slot] ?? null) : value);

  #runCommand(command: Command, entry: Entry): void | Promise<void> {
    const { device } = this;
    const bufferOf = (memory: Memory) => this.#resolve(memory) as Bytes | null;
    switch (command.kind) {
      case "launch":
        return device.launch(command.kernel, command.range, command.values.map(this.#resolve));
      case "fill":
        return device.turn.ahead(() => bufferOf(command.memory)?.fill(command.byte));
      case "page":
        return this.#runInPage(command.run, bufferOf, (entry.node.recipe as Task).payload);
    }
  }

  async #runInPage(
    run: (page: Page) => void | Promise<void>,
    bufferOf: (memory: Memory) => Bytes | null,
    payload: unknown,
  ): Promise<void> {
    const { device } = this;
    const writes: Promise<void>[] = [];
    await run({
      payload,
      read: (memory, dtype = memory.dtype, count = memory.size, first = 0) =>
        device.turn.aside(() => device.read(bufferOf(memory), dtype, count, first)),
      write(memory, { buffer, byteOffset, byteLength }, offset = 0) {
        const bytes = new Uint8Array(buffer, byteOffset, byteLength);
        writes.push(device.turn.aside(async () => bufferOf(memory)?.write(bytes, { offset })));
      },
    });
    await Promise.all(writes);
  }
}
