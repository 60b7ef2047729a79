/** Rings in a SharedArrayBuffer, through which a thread gets frames even while it blocks. */
import { CAN_SHARE_MEMORY } from "../wire/frames.ts";
import { ENDED, RINGS_END, Rings } from "./rings.ts";
import { MemoryStore } from "./stores.ts";

export type Side = "page" | "host";

/** Indexes of words in the header, past those of the file's layout. */
const BELL = { page: 48, host: 64 };
const LISTENING = 80;
const CLOSING = 96;

export class Mailbox {
  readonly rings: Rings;
  private readonly words: Int32Array;
  private readonly peer: Side;

  /** Null unless threads can share memory. */
  static allocate(): SharedArrayBuffer | null {
    return CAN_SHARE_MEMORY ? new SharedArrayBuffer(RINGS_END) : null;
  }

  constructor(
    memory: SharedArrayBuffer,
    private readonly side: Side,
  ) {
    this.rings = new Rings(new MemoryStore(memory), side);
    this.words = new Int32Array(memory);
    this.peer = side === "page" ? "host" : "page";
  }

  /** Wakes the peer's `sleep`. */
  ring(): void {
    Atomics.add(this.words, BELL[this.peer], 1);
    Atomics.notify(this.words, BELL[this.peer]);
  }

  /** Read this before looking for work, and pass it to `sleep`, so that no ring is missed in between. */
  get rung(): number {
    return Atomics.load(this.words, BELL[this.side]);
  }

  sleep(rung: number, ms: number): void {
    Atomics.wait(this.words, BELL[this.side], rung, ms);
  }

  /** Resolves when `sleep` would return. */
  async whenRung(rung: number): Promise<void> {
    await Atomics.waitAsync(this.words, BELL[this.side], rung).value;
  }

  /** The page side says whether it needs a message to notice new frames. */
  set listening(listening: boolean) {
    Atomics.store(this.words, LISTENING, Number(listening));
  }

  /** Whether the page side needs a message now. */
  takeListener(): boolean {
    return Atomics.exchange(this.words, LISTENING, 0) === 1;
  }

  get closing(): boolean {
    return Atomics.load(this.words, CLOSING) === 1;
  }

  /** Tells the peer that the session is over. */
  close(): void {
    Atomics.store(this.words, this.side === "page" ? CLOSING : ENDED / 4, 1);
    this.ring();
  }
}
