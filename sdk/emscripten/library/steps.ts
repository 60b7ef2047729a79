/**
 * A call is a generator of steps. So one handler serves every way of waiting: tasks.ts runs each step with `cl` or with
 * `cl.async`, and may return to C between two of them.
 */
import type { BlockingCalls } from "../../core/index.ts";
import type { Job } from "./frame.ts";

export type Step =
  | { call: keyof BlockingCalls; values: unknown[]; hasStatus: boolean }
  /** Waits for this many milliseconds. */
  | { pause: number }
  | { job: Job }
  /** Asks whether this call's steps block the thread. */
  | { blocks: true };

export type Steps<Result = void> = Generator<Step, Result, unknown>;

/** Makes a call of `cl` that returns a value. `cl` checks the arguments, so they are passed as they came. */
export function* ask<Result>(call: keyof BlockingCalls, ...values: unknown[]): Steps<Result> {
  return (yield { call, values, hasStatus: false }) as Result;
}

/** Makes a call of `cl` that returns a status, and throws if that is not success. */
export function* run(call: keyof BlockingCalls, ...values: unknown[]): Steps {
  yield { call, values, hasStatus: true };
}
