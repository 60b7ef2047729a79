/** Cuts a transfer into parts of one frame each. */
import { MAX_DATA } from "../../wire/frames.ts";
import type { Area } from "../layout.ts";

/** The arguments that every part repeats, so that a bad region is refused before any byte moves. */
export function geometry({ mem, command, origin, region, rowPitch, slicePitch }: Area<unknown>): unknown[] {
  return [mem, command, origin, region, rowPitch, slicePitch];
}

/**
 * The size of the part at `at`. Large parts cost less for each byte. They shrink towards the end, where no later part
 * overlaps with their copying, and the last one fits either lane.
 */
export function partSize(total: number, at: number, largest: number): number {
  const half = Math.floor((total - at) / 2 / MAX_DATA) * MAX_DATA;
  return Math.min(total - at, Math.max(MAX_DATA, half), largest);
}
