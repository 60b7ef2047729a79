/** Cuts a transfer into parts of one frame each. */
import type { Link } from "../../session/link.ts";
import { MAX_DATA, MAX_SHARED_DATA } from "../../wire/frames.ts";
import type { Area } from "../layout.ts";

/** The arguments that every part repeats, so that a bad region is refused before any byte moves. */
export function geometry({ mem, command, origin, region, rowPitch, slicePitch }: Area<unknown>): unknown[] {
  return [mem, command, origin, region, rowPitch, slicePitch];
}

/**
 * The size of the part at `at`. Large parts cost less for each byte, but they shrink towards the end, where no later part
 * overlaps with their copying. With `endsSmall`, the last one fits either lane.
 */
export function partSize(link: Link, total: number, at: number, largest: number, endsSmall = false): number {
  if (link.framesAreSlow && !endsSmall) return Math.min(total - at, largest);
  const half = Math.floor((total - at) / 2 / MAX_DATA) * MAX_DATA;
  return Math.min(total - at, Math.max(MAX_DATA, half), largest);
}

/** The size of the part at `at` when stripes carry it. Each slot that the transfer may use should get a part. */
export function stripedPartSize(total: number, at: number, slots: number): number {
  return Math.min(total - at, Math.ceil(total / slots / MAX_DATA) * MAX_DATA, MAX_SHARED_DATA);
}
