/** Device memory. Making a buffer costs several times as much as filling it, so buffers are used again. */
import type { Gpu } from "../../core/index.ts";
import type { Node, Storage } from "../graph.ts";
import type { Bytes } from "./device.ts";
import { collectGarbage } from "./garbage.ts";

const MIB = 2 ** 20;
const SMALLEST = 256;
/** What a small buffer counts as, so that the limits in bytes also bound the number of buffers. */
const weightOf = (buffer: Bytes): number => Math.max(buffer.byteLength, 2 ** 16);
/** How many intermediate results of one size stay in memory in case the page uses them again. */
const CACHED_OF_A_SIZE = 6;
const IDLE_MS = 10_000;

export class Pool {
  /** The size of all buffers, in use or not. */
  bytes = 0;
  allocations = 0;
  readonly #gpu: Gpu;
  /** How much memory may go to each of: cached results, and results that may be garbage. */
  readonly #slack: number;
  readonly #free = new Map<number, Bytes[]>();
  #freeWeight = 0;
  /** The cached results, oldest first. */
  readonly #cached = new Set<Storage>();
  #keptWeight = 0;
  #keptAfterCollection = 0;
  readonly #collected = new FinalizationRegistry<Storage>((storage) => this.discard(storage));
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #lastUse = 0;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
    const { type, memoryBytes } = gpu.device;
    this.#slack = Math.min(memoryBytes / 16, type === "cpu" ? 128 * MIB : 4096 * MIB);
  }

  /** A buffer of at least that size, with any contents. */
  take(bytes: number): Bytes {
    const { name, maxBufferBytes } = this.#gpu.device;
    if (bytes > maxBufferBytes) {
      throw new RangeError(
        `an array of ${bytes} bytes is more than the ${maxBufferBytes} that ${name} takes in one buffer`,
      );
    }
    // Sizes go up in steps of an eighth at most, so that arrays of nearly one size share buffers.
    const step = Math.max(SMALLEST, 2 ** (Math.floor(Math.log2(bytes)) - 3));
    const size = Math.min(maxBufferBytes, Math.max(1, Math.ceil(bytes / step)) * step);
    const spare = this.#free.get(size)?.pop();
    if (spare) {
      this.#freeWeight -= weightOf(spare);
      return spare;
    }
    if (this.bytes + size > this.#gpu.device.memoryBytes / 2) this.#trim(0);
    const buffer = this.#gpu.buffer(Uint8Array, size);
    this.bytes += size;
    this.allocations++;
    return buffer;
  }

  /** The queue runs in order, so a buffer can be given back as soon as its last use is queued. */
  give(buffer: Bytes): void {
    const spares = this.#free.get(buffer.byteLength) ?? [];
    this.#free.delete(buffer.byteLength);
    this.#free.set(buffer.byteLength, spares);
    spares.push(buffer);
    this.#freeWeight += weightOf(buffer);
    this.#trim(Math.max(2 * this.#slack, this.#keptWeight, 4 * buffer.byteLength));
    this.#lastUse = performance.now();
    this.#trimWhenIdle();
  }

  /** Leaves a result in memory until newer ones push it out. */
  cache(storage: Storage): void {
    const size = storage.buffer?.byteLength;
    if (size === undefined) return;
    let [alike, bytes] = [1, size];
    for (const older of [...this.#cached].reverse()) {
      const buffer = older.buffer as Bytes;
      const isAlike = buffer.byteLength === size;
      if ((isAlike && alike >= CACHED_OF_A_SIZE) || bytes + buffer.byteLength > Math.max(this.#slack, 2 * size)) {
        this.#evict(older);
      } else {
        alike += Number(isAlike);
        bytes += buffer.byteLength;
      }
    }
    this.#cached.add(storage);
  }

  /** Keeps a cached result from being pushed out. */
  hold(storage: Storage): void {
    this.#cached.delete(storage);
  }

  /** The node has its buffer until it is collected or discarded. */
  keep(node: Node, storage: Storage): void {
    if (!storage.buffer) return;
    this.#keptWeight += weightOf(storage.buffer);
    this.#collected.register(node, storage);
  }

  /** Takes the buffer out of a storage that was kept. */
  detach(storage: Storage): Bytes | undefined {
    const { buffer } = storage;
    storage.buffer = undefined;
    if (buffer) this.#keptWeight -= weightOf(buffer);
    this.#keptAfterCollection = Math.min(this.#keptAfterCollection, this.#keptWeight);
    return buffer;
  }

  discard(storage: Storage): void {
    const buffer = this.detach(storage);
    if (buffer) this.give(buffer);
  }

  /** The garbage collector does not feel device memory, so it is prompted when kept results have grown by much. */
  async reclaim(): Promise<void> {
    const grown = this.#keptWeight - this.#keptAfterCollection;
    if (grown <= this.#slack) return;
    await collectGarbage();
    this.#keptAfterCollection = this.#keptWeight;
  }

  #evict(storage: Storage): void {
    this.#cached.delete(storage);
    this.give(storage.buffer as Bytes);
    storage.buffer = undefined;
  }

  /** Frees spare buffers, of the sizes least recently used first. */
  #trim(mostWeight: number): void {
    for (const spares of this.#free.values()) {
      while (this.#freeWeight > mostWeight && spares.length > 0) {
        const buffer = spares.pop() as Bytes;
        this.#freeWeight -= weightOf(buffer);
        this.bytes -= buffer.byteLength;
        buffer.dispose();
      }
      if (this.#freeWeight <= mostWeight) return;
    }
  }

  #trimWhenIdle(): void {
    this.#idleTimer ??= setTimeout(() => {
      this.#idleTimer = undefined;
      if (performance.now() - this.#lastUse < IDLE_MS / 2) this.#trimWhenIdle();
      else this.#trim(0);
    }, IDLE_MS);
  }
}
