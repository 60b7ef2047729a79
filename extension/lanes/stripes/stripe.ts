/** One stripe, as the session's thread sees it: a Worker, and the slots of its file. */
import { type CopyEnd, SLOTS, type Stripe } from "../../../client/session/link.ts";
import { isOnSharedMemory, MAX_SHARED_DATA } from "../../../client/wire/frames.ts";
import { startWorker } from "../start-worker.ts";
import { COPIED, COPYING, type FromStripe, type ToStripe } from "./messages.ts";

/** The bundle of stripe-worker.ts. */
declare const STRIPE_WORKER_SOURCE: string;

/** Nothing says that a Worker has been killed, so one that takes this long over a copy is given up. */
const SILENCE_MS = 5000;

interface Copy {
  job: number;
  since: number;
  end: CopyEnd;
}

export class FileStripe implements Stripe {
  readonly found: Promise<boolean>;
  broken = false;
  private readonly worker = startWorker(STRIPE_WORKER_SOURCE);
  private readonly states = globalThis.crossOriginIsolated ? new Int32Array(new SharedArrayBuffer(4 * SLOTS)) : null;
  /** For each slot, the memory through which an ordinary array's bytes pass, and the copy that is under way. */
  private readonly staging: (ArrayBufferLike | undefined)[] = [];
  private readonly copies: (Copy | undefined)[] = [];
  private lastJob = 0;

  /** The file starts with `marker`. `share` asks the host to look for it. */
  constructor(marker: string, share: () => Promise<boolean>) {
    const created = Promise.withResolvers<boolean>();
    this.found = created.promise.then((exists) => exists && share());
    this.worker.onerror = (event) => {
      event.preventDefault();
      created.resolve(false);
      this.giveUp();
    };
    this.worker.onmessage = ({ data }: MessageEvent<FromStripe>) => {
      if (data.type === "created") return created.resolve(data.ok);
      if (data.buffer) this.staging[data.slot] = data.buffer;
      if (this.copies[data.slot]?.job === data.job) this.end(data.slot, data.ok);
    };
    this.post({ type: "create", marker, states: this.states });
  }

  get isCopying(): boolean {
    return this.copies.some(Boolean);
  }

  write(slot: number, bytes: Uint8Array, end: CopyEnd): void {
    const source = isOnSharedMemory(bytes) ? bytes : this.stagingFor(slot, bytes.length);
    if (source !== bytes) source.set(bytes);
    this.start("write", slot, source, end);
  }

  read(slot: number, size: number, into: Uint8Array | undefined, end: CopyEnd): void {
    this.start("read", slot, into ?? this.stagingFor(slot, size), end);
  }

  /** Ends the copies that are done without waiting for their messages, and gives up on a silent Worker. */
  poll(): void {
    for (let slot = 0; slot < SLOTS; slot++) {
      const copy = this.copies[slot];
      const state = copy && this.states ? Atomics.load(this.states, slot) : COPYING;
      if (state !== COPYING) this.end(slot, state === COPIED);
      else if (copy && Date.now() - copy.since > SILENCE_MS) this.giveUp();
    }
  }

  /** A copy that is still under way could touch the page's array later, so its Worker is stopped instead. */
  close(): void {
    if (this.isCopying) this.giveUp();
    else this.post({ type: "close" });
  }

  private giveUp(): void {
    this.broken = true;
    this.worker.terminate();
    for (let slot = 0; slot < SLOTS; slot++) this.end(slot, false);
  }

  private stagingFor(slot: number, size: number): Uint8Array {
    const kept = this.staging[slot];
    const memory = kept?.byteLength ? kept : new (this.states ? SharedArrayBuffer : ArrayBuffer)(MAX_SHARED_DATA);
    this.staging[slot] = memory;
    return new Uint8Array(memory, 0, size);
  }

  private start(type: "read" | "write", slot: number, bytes: Uint8Array, end: CopyEnd): void {
    const job = ++this.lastJob;
    this.copies[slot] = { job, since: Date.now(), end };
    if (this.states) Atomics.store(this.states, slot, COPYING);
    if (this.broken) this.end(slot, false);
    else this.post({ type, slot, job, bytes }, this.states ? [] : [bytes.buffer as ArrayBuffer]);
  }

  private end(slot: number, ok: boolean): void {
    const copy = this.copies[slot];
    this.copies[slot] = undefined;
    if (copy && !ok) this.broken = true;
    const staged = this.staging[slot];
    copy?.end(ok, staged?.byteLength ? new Uint8Array(staged) : new Uint8Array(0));
  }

  private post(message: ToStripe, transfer: Transferable[] = []): void {
    this.worker.postMessage(message, transfer);
  }
}
