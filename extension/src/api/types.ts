/** The type of `window.cl`. */
import type { CLError } from "./errors.ts";
import type { Everyday } from "./everyday/types.ts";
import type { AsyncCalls, BlockingCalls } from "./generated/calls.ts";
import type * as constants from "./generated/constants.ts";
import type { CLEvent } from "./handles.ts";

export type Constants = typeof constants;

export interface CL extends BlockingCalls, Constants, Everyday {
  readonly async: AsyncCalls;
  /** For `instanceof`. */
  readonly CLError: typeof CLError;
  /** C's count may stand before the list. */
  clWaitForEvents(events: readonly CLEvent[]): number;
  clWaitForEvents(count: number, events: readonly CLEvent[]): number;
}
