/** The calls that have not been sent, in their order, gathered into frames. */
import { Fifo } from "../wire/fifo.ts";
import { MAX_DATA, MAX_TEXT } from "../wire/frames.ts";
import { PAGECL_LIMIT } from "../wire/generated/constants.ts";
import { fail } from "./errors.ts";
import { type Call, encodeCall, LONGEST_CALL, NO_BYTES, type Question, type Request } from "./request.ts";

/**
 * Makes the next part of a transfer. It is called until it gives a request without `more`, and gives nothing while a
 * stripe is still busy with the part.
 */
export type Parts = () => Request | undefined;

const CALLS_PER_FRAME = 256;
const FULL_TEXT = (MAX_TEXT - LONGEST_CALL - 1024) / 3;
/** Beyond this, data is not batched: copying it costs more than a frame does, and a question may take a slower lane. */
export const BATCHED_DATA = 32 * 1024;

interface Entry {
  request?: Request;
  parts?: Parts;
  /**
   * What the entry has added to `bytes`. It cannot be worked out again later, because the page can detach the array
   * that a request borrows.
   */
  weight: number;
}

export class Outbox {
  /** About how much memory the sealed requests hold, with a transfer counted as one part. */
  bytes = 0;
  private readonly sealed = new Fifo<Entry>();
  /** The frame that is being gathered. */
  private texts: string[] = [];
  private textLength = 0;
  private readonly staging = new Uint8Array(MAX_DATA);
  private staged = 0;

  /** How many frames wait, with a transfer counted as one. */
  get length(): number {
    return this.sealed.length;
  }

  /** Copies the call's data. A question ends the frame. */
  add(call: Call, question?: Question): void {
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
    const text = encodeCall(call);
    this.texts.push(text);
    this.textLength += text.length + 1;
    if (question || this.texts.length >= CALLS_PER_FRAME || this.textLength > FULL_TEXT) this.seal(question);
  }

  addSealed(item: Request | Parts): void {
    this.seal();
    const entry: Entry =
      typeof item === "function"
        ? { parts: item, weight: MAX_DATA }
        : { request: item, weight: 1024 + item.calls.length + item.data.length };
    this.bytes += entry.weight;
    this.sealed.push(entry);
  }

  /** Ends the frame that is being gathered. */
  seal(question?: Question): void {
    const { texts, staged } = this;
    if (texts.length === 0) return;
    this.texts = [];
    this.textLength = this.staged = 0;
    const data = staged > 0 ? this.staging.slice(0, staged) : NO_BYTES;
    this.addSealed({ calls: texts.join(), count: texts.length, data, question });
  }

  /** The next request. This makes the next part of a transfer, which borrows the page's array until `shift`. */
  peek(): Request | undefined {
    const { first } = this.sealed;
    if (first) first.request ??= first.parts?.();
    return first?.request;
  }

  shift(): void {
    const { first } = this.sealed;
    if (first?.request?.more) first.request = undefined;
    else this.bytes -= this.sealed.shift()?.weight ?? 0;
  }

  /** Drops everything, and fails the questions among it. */
  abandon(error: Error): void {
    this.seal();
    this.bytes = 0;
    while (this.length > 0) this.sealed.shift()?.request?.question?.result.reject(error);
  }
}
