/** Computes recorded nodes. Requests are served one at a time, in the order in which the page made them. */
import type { Gpu, TypedArray } from "../../core/index.ts";
import { bytesOf, type DType, realOf } from "../dtype.ts";
import { dense, type Job, type Node, type Storage, type View, viewOf } from "../graph.ts";
import { type Bytes, Device, type Style } from "./device.ts";
import { store } from "./each.ts";
import { writeExpression } from "./expression.ts";
import { plan, type Step } from "./plan.ts";
import { Pool } from "./pool.ts";

/** A long evaluation waits for the device this often, so that queued commands stay few and the page stays alive. */
const STEPS_BETWEEN_WAITS = 1024;
/** A kernel on this many elements runs longer than it takes to queue. */
const LARGE = 2 ** 22;
/**
 * A result that nobody has asked for holds on to all that it comes from, so it is computed once its history is this
 * long. One that is larger than its sources, such as a table of all pairs, waits longer for a reduction to fuse into.
 */
const LONGEST_HISTORY = { usual: 12, expanding: 64 };

export class Engine {
  readonly device: Device;
  readonly pool: Pool;
  /** The widest float type of the device. */
  readonly floats: "float32" | "float64";
  /** Stands for the storage of every empty array. */
  readonly placeholder: Bytes;
  /** The nodes that arrays have stood for since the last request. */
  #recorded = new Set<Node>();
  /** Results that the device may yet fail to compute. */
  #unconfirmed = new Set<Storage>();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(gpu: Gpu, style: Style) {
    this.device = new Device(gpu, style);
    this.pool = new Pool(gpu);
    this.floats = gpu.device.fp64 ? "float64" : "float32";
    this.placeholder = this.pool.take(0);
  }

  requireSupport(dtype: DType): void {
    const { name, fp64 } = this.device.gpu.device;
    if (!fp64 && realOf(dtype) === "float64") {
      throw new TypeError(
        `the result would be ${dtype}, and ${name} has no doubles; use { dtype: "float32" } or astype("float32")`,
      );
    }
  }

  record(node: Node): void {
    node.owned = true;
    this.#recorded.add(node);
  }

  /** Computes and keeps `roots`, and then runs `use`, or `failed`, before any later request is served. */
  request<Result>(
    roots: Node[],
    use: () => Result | Promise<Result>,
    failed?: (error: unknown) => void,
  ): Promise<Result> {
    const others = [...this.#recorded].filter(
      (node) =>
        node.recipe &&
        node.users === 0 &&
        node.depth > LONGEST_HISTORY[node.size > node.footprint ? "expanding" : "usual"],
    );
    this.#recorded = new Set();
    const serve = async (): Promise<Result> => {
      await this.pool.reclaim();
      const all = [...new Set([...roots, ...others])];
      await this.#compute(all).catch((error) => {
        if (all.length === new Set(roots).size) throw error;
        // Another recorded node may be at fault, and will fail again when it is asked for. So try the roots alone.
        return this.#compute(roots);
      });
      return use();
    };
    return this.#inTurn(() =>
      serve().catch((error) => {
        failed?.(error);
        throw error;
      }),
    );
  }

  async read(view: View): Promise<TypedArray> {
    const node = dense(view);
    const { values } = await this.request([node], () => {
      const values = this.#confirm(this.device.read(this.bufferOf(node), node.dtype, node.size));
      if (node !== view.node) this.#free(node);
      return { values };
    });
    return values;
  }

  async evaluate(nodes: Node[]): Promise<void> {
    const { done } = await this.request(nodes, () => {
      for (const node of nodes) this.bufferOf(node);
      return { done: this.#confirm(this.device.gpu.finish()) };
    });
    await done;
  }

  /** Says that no array stands for the node any more. */
  release(node: Node): void {
    this.#recorded.delete(node);
    this.#inTurn(() => this.#free(node));
  }

  /** The buffer of a node that has been computed. */
  bufferOf(node: Node): Bytes {
    return this.#bufferIfAny(node) as Bytes;
  }

  /** Gives a node without a recipe a buffer that holds the values of the kept node `from`, for a kernel to change. */
  inherit(node: Node, from: Node): void {
    if (node.size === 0) return;
    const original = this.bufferOf(from);
    const taken = from.users === 0 && this.pool.detach(from.storage as Storage);
    node.storage = { buffer: taken || this.#copyOf(original, from) };
    this.pool.keep(node, node.storage);
    this.#unconfirmed.delete(from.storage as Storage);
    this.#unconfirmed.add(node.storage);
  }

  #bufferIfAny(node: Node): Bytes | undefined {
    if (node.storage?.failure) throw node.storage.failure;
    return node.size === 0 ? this.placeholder : node.storage?.buffer;
  }

  #copyOf(buffer: Bytes, node: Node): Bytes {
    const copy = this.pool.take(node.size * bytesOf(node.dtype));
    buffer.copyTo(copy);
    return copy;
  }

  #free(node: Node): void {
    if (node.users === 0 && !node.recipe && node.storage) this.pool.discard(node.storage);
  }

  #inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#turn.then(work);
    // The chain of turns drops the result, which it would otherwise keep alive.
    this.#turn = result.then(
      () => {},
      () => {},
    );
    return result;
  }

  /** PageCL reports a failed command once. The results queued with it remember it, so no later read takes them as good. */
  async #confirm<Result>(wait: Promise<Result>): Promise<Result> {
    const storages = this.#unconfirmed;
    this.#unconfirmed = new Set();
    try {
      return await wait;
    } catch (error) {
      for (const storage of [...storages, ...this.#unconfirmed]) storage.failure = error;
      throw error;
    }
  }

  #keep(node: Node): void {
    node.dropRecipe();
    this.pool.keep(node, node.storage as Storage);
  }

  async #compute(roots: Node[]): Promise<void> {
    const { steps, found } = plan(roots, this.device.gpu.device.maxBufferBytes);
    const held = new Set<Node>();
    const settle = (node: Node, keep: boolean): void => void (keep ? this.#keep(node) : held.add(node));
    const letGo = (node: Node): void => void (held.delete(node) && this.pool.cache(node.storage as Storage));
    for (const [node, keep] of found) {
      this.pool.hold(node.storage as Storage);
      settle(node, keep);
    }
    try {
      for (const [index, step] of steps.entries()) {
        const isLarge = [step.node, ...step.node.sources()].some(({ size }) => size >= LARGE);
        await this.#run(step);
        settle(step.node, step.keep);
        for (const node of step.lastReads) letGo(node);
        // The device starts on long work while the rest is being queued. Steps 1, 2, 4, 8… keep it ahead at little cost.
        if ((index & (index + 1)) === 0 && index + 1 < steps.length && isLarge) this.device.flush();
        if (this.#unconfirmed.size >= STEPS_BETWEEN_WAITS) await this.#confirm(this.device.gpu.finish());
      }
    } finally {
      for (const node of held) letGo(node);
    }
  }

  #outputFor({ node, mayOverwrite }: Step): Bytes {
    const { recipe } = node;
    if (recipe?.kind !== "task" || !recipe.updates) return this.pool.take(node.size * bytesOf(node.dtype));
    const original = this.bufferOf(recipe.tables[0] as Node);
    if (!mayOverwrite) return this.#copyOf(original, node);
    (mayOverwrite.storage as Storage).buffer = undefined;
    return original;
  }

  async #run(step: Step): Promise<void> {
    const { node } = step;
    const { device, pool } = this;
    const out = this.#outputFor(step);
    const borrowed: Bytes[] = [];
    const job: Job = {
      device,
      out,
      table: (table) => this.bufferOf(table),
      expression: (view, destination) => writeExpression(view, (source) => this.#bufferIfAny(source), destination),
      firstValue: async (table) =>
        (await this.#confirm(device.read(this.bufferOf(table), table.dtype, 1)))[0] as number,
      scratch: (bytes) => borrowed[borrowed.push(pool.take(bytes)) - 1] as Bytes,
    };
    node.storage = undefined;
    try {
      if (node.recipe?.kind === "task") await node.recipe.run(job);
      else await store(device, job.expression(viewOf(node, [node.size])), node.dtype, node.size, out);
      node.storage = { buffer: out };
      this.#unconfirmed.add(node.storage);
    } finally {
      for (const buffer of node.storage ? borrowed : [...borrowed, out]) pool.give(buffer);
    }
  }
}
