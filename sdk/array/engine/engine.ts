/** Computes recorded nodes. Each request is a turn on the `gpu`, so it keeps its place among all of the page's calls. */
import type { Gpu, TypedArray } from "../../core/index.ts";
import { realOf } from "../dtype.ts";
import { dense, type Node, type View } from "../graph.ts";
import { isContiguous, sizeOf } from "../layout.ts";
import { type Bytes, Device, type DeviceOptions } from "./device.ts";
import type { General } from "./general.ts";
import { Lifetimes } from "./lifetimes.ts";
import { Pool } from "./pool.ts";
import { Refusal } from "./refusal.ts";
import { Replay } from "./replay.ts";
import { Schedules } from "./schedule.ts";
import { trace, WORTH_A_LAUNCH } from "./trace.ts";

/**
 * A result that nobody has asked for holds on to all that it comes from, so it is computed once its history is this
 * long. One that is larger than its sources, such as a table of all pairs, waits longer for a reduction to fuse into.
 */
const LONGEST_HISTORY = { usual: 12, expanding: 64 };

/** Whether a result that nothing reads yet holds so much that it is better computed now. */
function isBurden({ recipe, owned, references, depth, size, footprint, reach }: Node): boolean {
  if (!recipe || !owned || references > 1) return false;
  const isSummary = reach >= WORTH_A_LAUNCH && reach >= 16 * size;
  return isSummary || depth > LONGEST_HISTORY[size > footprint ? "expanding" : "usual"];
}

export class Engine {
  readonly device: Device;
  readonly pool: Pool;
  readonly lifetimes: Lifetimes;
  readonly schedules: Schedules;
  /** The widest float type of the device. */
  readonly floats: "float32" | "float64";
  /** The nodes that arrays have stood for since the last request. */
  #recorded: Node[] = [];
  #surveyed = 0;

  constructor(gpu: Gpu, options: DeviceOptions, general?: General) {
    this.device = new Device(gpu, options);
    this.pool = new Pool(this.device);
    this.lifetimes = new Lifetimes(this.pool);
    this.schedules = new Schedules(this.device, general);
    this.floats = gpu.device.fp64 ? "float64" : "float32";
  }

  requireSupport({ dtype, needsDoubles }: Node): void {
    const { name, fp64 } = this.device.gpu.device;
    if (fp64 || !needsDoubles) return;
    const need = realOf(dtype) === "float64" ? `the result would be ${dtype}` : "the operands would meet in float64";
    throw new TypeError(`${need}, and ${name} has no doubles; use { dtype: "float32" } or astype("float32")`);
  }

  /** Says that an array stands for the node. */
  own(node: Node): void {
    node.owned = true;
    this.lifetimes.retain(node);
    this.#recorded.push(node);
  }

  disown(node: Node): void {
    node.owned = false;
    this.lifetimes.release(node);
  }

  /** Also computes the small results that would otherwise keep a large array's memory after its end. */
  dispose(node: Node): void {
    this.disown(node);
    if (node.references === 0 || node.size < WORTH_A_LAUNCH) return;
    // Each recorded node is looked at only once, however many arrays a long loop disposes of.
    const summaries = this.#recorded
      .slice(this.#surveyed)
      .filter((each) => isBurden(each) && 16 * each.size <= node.size);
    this.#surveyed = this.#recorded.length;
    // A result that fails here fails again when it is asked for.
    if (summaries.length > 0) this.request(summaries, () => {}).catch(() => {});
  }

  /** Computes and keeps `roots`, and then runs `use`, or `failed`, before any later work on the `gpu`. */
  request<Result>(
    roots: Node[],
    use: () => Result | Promise<Result>,
    failed?: (error: unknown) => Result | Promise<Result>,
  ): Promise<Result> {
    const { device, lifetimes } = this;
    const others = this.#recorded.filter((node) => isBurden(node) && !roots.includes(node));
    this.#recorded = [];
    this.#surveyed = 0;
    for (const node of [...roots, ...others]) lifetimes.retain(node);
    const served = device.inTurn(async () => {
      try {
        await this.#computeWith(roots, others);
        return await use();
      } catch (error) {
        if (failed) return await failed(error);
        throw error;
      } finally {
        for (const node of roots) lifetimes.release(node);
      }
    });
    return served.catch(async (error) => {
      // The calls that are held were made before the page knew of a refusal, so they go before the session is told.
      if (error instanceof Refusal) await device.inTurn(async () => {});
      throw await Refusal.explained(error);
    });
  }

  async read(view: View): Promise<TypedArray> {
    const { device } = this;
    const isAtHand = !view.node.recipe && isContiguous(view);
    const [node, first] = isAtHand ? [view.node, view.offset] : [dense(view), 0];
    // The turn ends once the read is queued, so that later work need not wait for its reply.
    const { values } = await this.request([node], () => ({
      values: device.turn.ahead(() => device.read(this.bufferOf(node), node.dtype, sizeOf(view.shape), first)),
    }));
    return values;
  }

  async evaluate(nodes: Node[]): Promise<void> {
    const { device } = this;
    const { done } = await this.request(nodes, () => ({ done: device.turn.ahead(() => device.gpu.finish()) }));
    await done;
  }

  /** The buffer of a node that has been kept. An empty one has none. */
  bufferOf(node: Node): Bytes | null {
    return node.storage?.buffer ?? null;
  }

  async #computeWith(roots: Node[], others: Node[]): Promise<void> {
    try {
      await this.pool.reclaim();
      await this.#compute([...roots, ...others]);
    } catch (error) {
      if (others.length === 0) throw error;
      // Another recorded node may be at fault, and will fail again when it is asked for. So try the roots alone.
      await this.#compute(roots);
    } finally {
      for (const node of others) this.lifetimes.release(node);
    }
  }

  #compute(roots: Node[]): Promise<void> {
    const traced = trace(roots, this.device.gpu.device.maxBufferBytes);
    const schedule = this.schedules.for(traced);
    return new Replay(this.device, this.lifetimes, traced.entries).run(schedule);
  }
}
