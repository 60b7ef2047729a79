/** A stripe's file, and what its Worker and the session's thread post to each other. */
import { SLOTS } from "../../../client/session/link.ts";
import { MAX_SHARED_DATA } from "../../../client/wire/frames.ts";

export const offsetOf = (slot: number): number => 4096 + slot * MAX_SHARED_DATA;
export const STRIPE_SIZE = offsetOf(SLOTS);

/** What a slot's word in `states` says. */
export const [COPYING, COPIED, FAILED] = [0, 1, 2];

export type ToStripe =
  /** `states` is there on an isolated page, where it tells a blocked thread of each copy's end. */
  | { type: "create"; marker: string; states: Int32Array | null }
  /** Bytes that are not on shared memory are transferred, and come back with the answer. */
  | { type: "write" | "read"; slot: number; job: number; bytes: Uint8Array }
  | { type: "close" };

export type FromStripe =
  { type: "created"; ok: boolean } | { type: "copied"; slot: number; job: number; ok: boolean; buffer?: ArrayBuffer };
