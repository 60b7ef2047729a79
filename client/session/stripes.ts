/**
 * The stripes of one session: further files, each with a Worker, that copy the parts of a large transfer side by side.
 * They carry only data. Each part is still a call in the session's one order, whose frame names a slot. They start with
 * the first large transfer, which goes on without them, and end when they have been idle.
 */
import { CAN_SHARE_MEMORY } from "../wire/frames.ts";
import { type Link, SLOTS, type Stripe } from "./link.ts";
import { after, Pending, type Result, whenSettled } from "./pending.ts";
import type { Call } from "./request.ts";

/** A transfer of this size starts the stripes. */
export const LARGE_TRANSFER = 4 * 1024 * 1024;
const MOST_STRIPES = 6;
/** The page copies an ordinary array itself, and is the slowest part. More slots would only leave its cache. */
const ORDINARY_SLOTS = 6;
const CHECK_MS = 1000;
const IDLE_CHECKS = 10;

interface Source {
  readonly isOnSharedMemory: boolean;
  overlaps(other: Source): boolean;
}

export interface Slot {
  /** The number by which a frame names it. */
  readonly number: number;
  readonly stripe: Stripe;
  readonly index: number;
  /** The slot's read waits for a user event or for its turn to land, so no other transfer may wait for the slot. */
  held: boolean;
}

/** Two cores are left to the page's thread and the host, and each stripe has another beside it for the host's copy. */
function stripeCount(): number {
  return Math.min(MOST_STRIPES, Math.floor((globalThis.navigator?.hardwareConcurrency ?? 1) / 2) - 1);
}

export class Stripes {
  private state: "off" | "starting" | "on" | "unavailable" = "off";
  private stripes: Stripe[] = [];
  private free: Slot[] = [];
  private readonly taken = new Set<Slot>();
  /** The parts of reads that the host has answered, and whose bytes have yet to reach these arrays. */
  private readonly landings = new Map<Pending<void>, Source>();
  /** How many stripes the host has found. */
  private found = 0;
  private idleChecks = 0;
  private timer: ReturnType<typeof setInterval> | undefined;

  constructor(
    private readonly link: () => Link,
    private readonly session: { post(call: Call): void; resume(): void },
  ) {}

  /** Whether a copy is under way, which a blocked thread would have to poll. */
  get isCopying(): boolean {
    return this.stripes.some(({ isCopying }) => isCopying);
  }

  get count(): number {
    return this.stripes.length;
  }

  /** A blocked thread hears of a copy's end only through shared memory. */
  areHeard(blocking: boolean): boolean {
    return !blocking || CAN_SHARE_MEMORY;
  }

  /** Whether a slot that is in use will come free without another call of the page's. */
  get willFree(): boolean {
    return [...this.taken].some(({ held, stripe }) => !held && !stripe.broken);
  }

  start(): void {
    const source = this.link().stripes;
    if (this.state !== "off" || !source) return;
    this.state = "starting";
    const startOne = async (): Promise<void> => {
      const stripe = source.open();
      this.stripes.push(stripe);
      if (!(await stripe.found)) {
        this.stripes = this.stripes.filter((other) => other !== stripe);
        return stripe.close();
      }
      const first = SLOTS * this.found++;
      for (let index = 0; index < SLOTS; index++) this.free.push({ number: first + index, stripe, index, held: false });
    };
    void Promise.allSettled(new Array(Math.max(0, stripeCount())).fill(0).map(startOne)).then(() => {
      if (this.state !== "starting") return;
      this.state = this.count > 0 ? "on" : "unavailable";
      if (this.count > 0) this.timer = setInterval(() => this.check(), CHECK_MS);
    });
  }

  /** How many slots a transfer of this array may have in use at once. */
  slotsFor({ isOnSharedMemory }: Source): number {
    return isOnSharedMemory ? SLOTS * this.count : ORDINARY_SLOTS;
  }

  take(array: Source): Slot | undefined {
    // Neighbouring parts go to different Workers, and a short transfer to the slots that were used last time.
    this.free = this.free.filter(({ stripe }) => !stripe.broken).sort((a, b) => a.index - b.index);
    const slot = this.taken.size < this.slotsFor(array) ? this.free.shift() : undefined;
    if (slot) this.taken.add(slot);
    this.idleChecks = 0;
    return slot;
  }

  giveBack(slot: Slot): void {
    slot.held = false;
    if (this.taken.delete(slot)) this.free.push(slot);
  }

  /** Resolves to whether the bytes are in the slot. */
  write({ stripe, index }: Slot, bytes: Uint8Array): Pending<boolean> {
    const written = new Pending<boolean>();
    stripe.write(index, bytes, (ok) => {
      written.resolve(ok);
      this.session.resume();
    });
    return written;
  }

  /** Resolves to the bytes, which are `into` if that is given, or to null. */
  read({ stripe, index }: Slot, size: number, into: Uint8Array | undefined): Pending<Uint8Array | null> {
    const read = new Pending<Uint8Array | null>();
    stripe.read(index, size, into, (ok, staged) => {
      read.resolve(ok ? (into ?? staged.subarray(0, size)) : null);
      this.session.resume();
    });
    return read;
  }

  /** The parts of other reads that are still on their way into the bytes of `array`. */
  landingsInto(array: Source): Pending<void>[] {
    const found: Pending<void>[] = [];
    for (const [landed, other] of this.landings) if (other !== array && other.overlaps(array)) found.push(landed);
    return found;
  }

  /**
   * Runs `land` after all of `landingsInto(array)`, so that reads reach an array in the order of the host's replies.
   */
  landInTurn(array: Source, land: () => Result<void>): Pending<void> {
    const [turn, landed] = [whenSettled(this.landingsInto(array)), new Pending<void>()];
    this.landings.set(landed, array);
    landed.listen(() => this.landings.delete(landed));
    landed.resolve(after(turn, land));
    return landed;
  }

  /** Settles when each read that the host has answered so far has reached the page's array, or failed. */
  whenLanded(): Result<void> {
    return this.landings.size > 0 ? whenSettled([...this.landings.keys()]) : undefined;
  }

  poll(): void {
    for (const stripe of this.stripes) stripe.poll();
  }

  stop(): void {
    clearInterval(this.timer);
    this.state = "unavailable";
    for (const stripe of this.stripes.splice(0)) stripe.close();
    this.free = [];
  }

  private check(): void {
    // The messages of copies that ended while this thread was busy come first.
    if (this.isCopying) setTimeout(() => this.poll(), CHECK_MS / 10);
    if (this.taken.size > 0 || ++this.idleChecks < IDLE_CHECKS) return;
    this.stop();
    this.state = "off";
    this.session.post(["dropStripes", this.found]);
  }
}
