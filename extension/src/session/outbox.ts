/** The calls that have not been sent, in their order, gathered into frames. */
import { MAX_DATA, MAX_TEXT, type Payload } from "../wire/frames.ts";
import type { WireCall } from "../wire/generated/call-names.ts";
import { PAGECL_LIMIT } from "../wire/generated/constants.ts";
import { fail } from "./errors.ts";
import type { Pending } from "./pending.ts";

/** A `Uint8Array` among the arguments travels as the frame's data. */
export type Call = [WireCall, ...unknown[]];

export interface Question {
  result: Pending<unknown>;
  /** Leaves an earlier call's failure for a later question. */
  quiet?: boolean;
  /** The size of a read, and what takes its bytes. */
  readBytes?: number;
  take?(data: Payload): void;
  /**
   * Set on a read that the caller does not wait for, to the kind of wait that must find its bytes in place. Later
   * questions follow it on its lane.
   */
  awaitedBy?: "blocking" | "promise";
}

export interface Request {
  /** The calls as JSON, without the brackets of their array. */
  calls: string;
  count: number;
  data: Uint8Array;
  /** By how much the calls change the number of unset user events. */
  userEvents: number;
  question?: Question;
}

const CALLS_PER_FRAME = 256;
const LONGEST_CALL = 192 * 1024;
const FULL_TEXT = (MAX_TEXT - LONGEST_CALL - 1024) / 3;
/** Beyond this, data is not batched: copying it costs more than a frame does, and a question may take a slower lane. */
export const BATCHED_DATA = 32 * 1024;
const EMPTY = new Uint8Array(0);

function encode(call: Call): string {
  const text = JSON.stringify(call);
  if (text.length * 3 > LONGEST_CALL && new TextEncoder().encode(text).length > LONGEST_CALL) {
    fail(PAGECL_LIMIT, `the arguments of one call can take ${LONGEST_CALL} bytes as JSON`);
  }
  return text;
}

/** A request of one call, which borrows its data. */
export function requestOf(call: Call, question?: Question): Request {
  const data = call.find((argument) => argument instanceof Uint8Array) ?? EMPTY;
  const calls = encode(call.map((argument) => (argument === data ? [0, data.length] : argument)) as Call);
  return { calls, count: 1, data, userEvents: 0, question };
}

type Item = Request | Iterator<Request>;

export class Outbox {
  /** About how much memory the sealed requests hold, with a transfer counted as one part. */
  bytes = 0;
  /** Sealed requests, and transfers that make theirs one at a time. */
  private readonly queue: { item: Item; weight: number }[] = [];
  /** The frame that is being gathered. */
  private texts: string[] = [];
  private textLength = 0;
  private userEvents = 0;
  private readonly staging = new Uint8Array(MAX_DATA);
  private staged = 0;

  /** How many frames wait, with a transfer counted as one. */
  get length(): number {
    return this.queue.length;
  }

  /** Copies the call's data. A question ends the frame. */
  add(call: Call, question?: Question, userEvents = 0): void {
    if (question && this.staged > BATCHED_DATA) this.seal();
    for (let index = 1; index < call.length; index++) {
      const data = call[index];
      if (!(data instanceof Uint8Array)) continue;
      if (data.length > MAX_DATA) fail(PAGECL_LIMIT, `a value can have ${MAX_DATA} bytes, not ${data.length}`);
      if (this.staged + data.length > MAX_DATA) this.seal();
      this.staging.set(data, this.staged);
      call[index] = [this.staged, data.length];
      this.staged += data.length;
    }
    const text = encode(call);
    this.texts.push(text);
    this.textLength += text.length + 1;
    this.userEvents += userEvents;
    if (question || this.texts.length >= CALLS_PER_FRAME || this.textLength > FULL_TEXT) this.seal(question);
  }

  addSealed(item: Item): void {
    this.seal();
    this.queue.push(this.weigh(item));
  }

  /** Ends the frame that is being gathered. */
  seal(question?: Question): void {
    const { texts, staged, userEvents } = this;
    if (texts.length === 0) return;
    this.texts = [];
    this.textLength = this.staged = this.userEvents = 0;
    const data = staged > 0 ? this.staging.slice(0, staged) : EMPTY;
    this.addSealed({ calls: texts.join(), count: texts.length, data, userEvents, question });
  }

  peek(): Request | undefined {
    for (;;) {
      const first = this.queue[0]?.item;
      if (!first || "calls" in first) return first;
      const part = first.next();
      if (part.done) this.shift();
      else this.queue.unshift(this.weigh(part.value));
    }
  }

  shift(): void {
    this.bytes -= this.queue.shift()?.weight ?? 0;
  }

  /** Drops everything, and fails the questions among it. */
  abandon(error: Error): void {
    this.seal();
    this.bytes = 0;
    for (const { item } of this.queue.splice(0)) {
      if ("calls" in item) item.question?.result.reject(error);
    }
  }

  /** The weight is kept, because borrowed data can shrink while it waits. */
  private weigh(item: Item): { item: Item; weight: number } {
    const weight = "calls" in item ? 1024 + item.calls.length + item.data.length : MAX_DATA;
    this.bytes += weight;
    return { item, weight };
  }
}
