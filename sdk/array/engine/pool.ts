/** Device memory. Making a buffer costs several times as much as filling it, so buffers are used again. */
import type { Node, Storage } from "../graph.ts";
import type { Bytes, Device } from "./device.ts";
import { collectGarbage } from "./garbage.ts";

const MIB = 2 ** 20;
const SMALLEST = 256;
/** What a small buffer counts as, so that the limits in bytes also bound the number of buffers. */
const weightOf = (buffer: Bytes): number => Math.max(buffer.byteLength, 2 ** 16);
/** How many intermediate results of one size stay in memory in case the page uses them again. */
const CACHED_OF_A_SIZE = 6;
const IDLE_MS = 2000;

export class Pool {
  /** The size of all buffers, in use or not. */
  bytes = 0;
  /** The size of those that are not in use. */
  spareBytes = 0;
  allocations = 0;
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
  /** Whether the host has refused a buffer lately. Spares would then take the room that the page is making. */
  #isTight = false;

  constructor(readonly device: Device) {
    const { type, memoryBytes } = device.gpu.device;
    this.#slack = Math.min(memoryBytes / 16, type === "cpu" ? 128 * MIB : 4096 * MIB);
  }

  /** A buffer of at least that size, with any contents, if one is at hand. */
  spare(bytes: number): Bytes | undefined {
    const size = this.#sizeFor(bytes);
    const spares = this.#free.get(size);
    return spares && this.#pop(spares);
  }

  async create(bytes: number): Promise<Bytes> {
    const { gpu } = this.device;
    const size = this.#sizeFor(bytes);
    if (this.bytes + size > gpu.device.memoryBytes / 2) this.#trim(0);
    const buffer = await gpu.reserve(size).catch(async () => {
      await this.#makeRoom();
      return gpu.reserve(size);
    });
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
    this.spareBytes += buffer.byteLength;
    this.#trim(this.#isTight ? 0 : Math.max(2 * this.#slack, this.#keptWeight, 4 * buffer.byteLength));
    this.#lastUse = performance.now();
    this.#trimWhenIdle();
  }

  /** Leaves a result in memory until newer ones push it out. */
  cache(result: Bytes): Storage {
    const size = result.byteLength;
    let [alike, bytes] = [1, size];
    for (const older of [...this.#cached].reverse()) {
      const buffer = older.buffer as Bytes;
      const isAlike = buffer.byteLength === size;
      if ((isAlike && alike >= CACHED_OF_A_SIZE) || bytes + buffer.byteLength > Math.max(this.#slack, 2 * size)) {
        this.discard(older);
      } else {
        alike += Number(isAlike);
        bytes += buffer.byteLength;
      }
    }
    const storage = { buffer: result };
    this.#cached.add(storage);
    this.#trimWhenIdle();
    return storage;
  }

  /** The node has the buffer until it is collected or its storage is discarded. */
  keep(node: Node, buffer: Bytes): Storage {
    const storage = { buffer };
    this.#keptWeight += weightOf(buffer);
    this.#collected.register(node, storage);
    return storage;
  }

  /** Takes the buffer out of a storage that was kept or cached. */
  detach(storage: Storage): Bytes | undefined {
    const { buffer } = storage;
    storage.buffer = undefined;
    if (buffer && !this.#cached.delete(storage)) this.#keptWeight -= weightOf(buffer);
    this.#keptAfterCollection = Math.min(this.#keptAfterCollection, this.#keptWeight);
    return buffer;
  }

  /** Frees a buffer that must not be used again. */
  destroy(buffer: Bytes): void {
    this.bytes -= buffer.byteLength;
    this.device.turn.ahead(() => buffer.dispose());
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

  #sizeFor(bytes: number): number {
    const { name, maxBufferBytes } = this.device.gpu.device;
    if (bytes > maxBufferBytes) {
      throw new RangeError(
        `an array of ${bytes} bytes is more than the ${maxBufferBytes} that ${name} takes in one buffer`,
      );
    }
    // Sizes go up in steps of an eighth at most, so that arrays of nearly one size share buffers.
    const step = Math.max(SMALLEST, 2 ** (Math.floor(Math.log2(bytes)) - 3));
    return Math.min(maxBufferBytes, Math.max(1, Math.ceil(bytes / step)) * step);
  }

  #pop(spares: Bytes[]): Bytes | undefined {
    const buffer = spares.pop();
    this.#freeWeight -= buffer ? weightOf(buffer) : 0;
    this.spareBytes -= buffer?.byteLength ?? 0;
    return buffer;
  }

  /** Frees all that can be computed again or is garbage. */
  async #makeRoom(): Promise<void> {
    this.#isTight = true;
    this.#trimWhenIdle();
    await collectGarbage();
    this.#empty();
    // The host counts a buffer until the commands that use it have run.
    await this.device.turn.aside(() => this.device.gpu.finish());
  }

  #empty(): void {
    for (const storage of this.#cached) this.discard(storage);
    this.#trim(0);
  }

  /** Frees spare buffers, of the sizes least recently used first. */
  #trim(mostWeight: number): void {
    for (const spares of this.#free.values()) {
      if (this.#freeWeight <= mostWeight) return;
      while (this.#freeWeight > mostWeight && spares.length > 0) this.destroy(this.#pop(spares) as Bytes);
    }
  }

  #trimWhenIdle(): void {
    this.#idleTimer ??= setTimeout(() => {
      const isIdle = performance.now() - this.#lastUse >= IDLE_MS / 2;
      if (isIdle) this.#empty();
      this.#isTight = false;
      this.#idleTimer = undefined;
      if (!isIdle) this.#trimWhenIdle();
    }, IDLE_MS);
  }
}
