/**
 * The words through which threads share the work-groups of one launch. The session's thread writes a launch on the board
 * and opens it. Each thread then takes runs of groups until none is left. The board is written again only when it is
 * closed and no helper is at work, so a helper that comes late finds either no launch or a whole one.
 */
import type { Instance, Kernel } from "../compiler/contract.ts";

/** The indexes of the words. `messages` counts what has been posted to each helper. */
export const [BELL, OPEN, WORKING, SEATS, NEXT_RUN, MESSAGES, FAULT_BYTES, PROGRAM, KERNEL] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8,
];
const [RECORD, GROUPS, RUN_LENGTH, SCRATCH, STRIDE, THREADS] = [9, 10, 11, 12, 13, 14];
const FAULT_AT = 64;
export const BOARD_BYTES = 1024;
/** Short runs keep the threads evenly loaded, and let the session's thread look at its messages. */
const RUNS_FOR_EACH_THREAD = 32;

export interface Launch {
  program: number;
  kernel: number;
  /** The address of its `PageclLaunch`. */
  record: number;
  groups: number;
  /** The address of the threads' scratch regions, which are `stride` bytes apart. */
  scratch: number;
  stride: number;
  threads: number;
}

export class Board {
  readonly words: Int32Array;
  private readonly unsigned: Uint32Array;
  private readonly faultText: Uint8Array;

  constructor(readonly memory: ArrayBufferLike) {
    this.words = new Int32Array(memory);
    this.unsigned = new Uint32Array(memory);
    this.faultText = new Uint8Array(memory, FAULT_AT);
  }

  /** The session's thread has seat 0. */
  open({ program, kernel, record, groups, scratch, stride, threads }: Launch): void {
    const runLength = Math.ceil(groups / (RUNS_FOR_EACH_THREAD * threads));
    this.unsigned.set([program, kernel, record, groups, runLength, scratch, stride, threads], PROGRAM);
    this.words[SEATS] = 1;
    this.words[NEXT_RUN] = 0;
    Atomics.store(this.words, OPEN, 1);
  }

  /** Runs some groups in the scratch region of `seat`. Returns false if none was left, or there is no such seat. */
  runSome(instance: Instance, kernel: Kernel, seat: number): boolean {
    const word = (index: number): number => this.unsigned[index] as number;
    if (seat >= word(THREADS)) return false;
    const first = Atomics.add(this.words, NEXT_RUN, 1) * word(RUN_LENGTH);
    if (first >= word(GROUPS)) return false;
    const count = Math.min(word(RUN_LENGTH), word(GROUPS) - first);
    instance.run(kernel, word(RECORD), word(SCRATCH) + seat * word(STRIDE), first, count);
    return true;
  }

  /** Keeps the first helper's fault, for the session's thread to report. */
  reportFault(message: string): void {
    if (Atomics.compareExchange(this.words, FAULT_BYTES, 0, -1) !== 0) return;
    const bytes = new TextEncoder().encode(message).subarray(0, this.faultText.length);
    this.faultText.set(bytes);
    Atomics.store(this.words, FAULT_BYTES, bytes.length);
  }

  throwFault(): void {
    const bytes = Atomics.load(this.words, FAULT_BYTES);
    if (bytes > 0) throw new Error(new TextDecoder().decode(this.faultText.slice(0, bytes)));
  }
}
