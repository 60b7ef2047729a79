/** The project's targets for speed, each worked out from the medians of one run. */
import type { Engine } from "../jobs.ts";
import { type Measurement, OUTSIDE_PEERS } from "../results.ts";
import type { Setup } from "../rig.ts";
import type { Figure } from "../work.ts";

/** A median of one setup, or NaN if it was not measured. */
export type Lookup = (job: string, engine: Engine, figure?: Figure) => number;

export interface Target {
  measure: string;
  value(median: Lookup): number;
  unit: "×" | "ms" | "%" | "MiB" | "";
  atMost?: number;
  atLeast?: number;
  /** The one type of device that it applies to. */
  device?: "gpu" | "cpu";
}

export function sameSetup(a: Setup, b: Setup): boolean {
  return a.browser === b.browser && a.lane === b.lane;
}

export function lookup(measurements: Measurement[], setup: Setup): Lookup {
  return (job, engine, figure = "time") => {
    const all = measurements.filter((each) => each.job === job && each.engine === engine && each.figure === figure);
    const found = all.find((each) => sameSetup(each, setup)) ?? (OUTSIDE_PEERS.includes(engine) ? all[0] : undefined);
    return found?.median ?? Number.NaN;
  };
}

export function isMet(target: Target, value: number): boolean {
  return value <= (target.atMost ?? Number.POSITIVE_INFINITY) && value >= (target.atLeast ?? Number.NEGATIVE_INFINITY);
}

function time(job: string, peer: Engine, figure?: Figure, ours: Engine = "pagecl"): Pick<Target, "value" | "unit"> {
  return { value: (median) => median(job, ours, figure) / median(job, peer, figure), unit: "×" };
}

function speed(job: string, peer: Engine, figure?: Figure, ours: Engine = "pagecl"): Pick<Target, "value" | "unit"> {
  return time(job, ours, figure, peer);
}

function added(job: string, figure: Figure): Target["value"] {
  return (median) => median(job, "pagecl", figure) - median(job, "without", figure);
}

function growth(small: string, large: string, figure: Figure): Pick<Target, "value" | "unit"> {
  return { value: (median) => median(large, "pagecl", figure) / median(small, "pagecl", figure), unit: "×" };
}

function memoryGrowth(small: string, large: string): Pick<Target, "value" | "unit"> {
  const total = (median: Lookup, job: string) =>
    median(job, "pagecl", "hostMemory") + median(job, "pagecl", "browserMemory");
  return { value: (median) => total(median, large) - total(median, small), unit: "MiB" };
}

function eachWay(target: (way: Figure) => Target): Target[] {
  return [target("write"), target("read")];
}

/** Ten times the work may take a fifth longer than ten times as long, and this much more memory, as noise. */
const LINEAR = 12;
const FLAT_MIB = 32;

export const TARGETS: Target[] = [
  { measure: "n-body, end to end: time against native", ...time("n-body", "native"), atMost: 1.05 },
  ...[1, 64].flatMap((mib) =>
    eachWay((way) => ({
      measure: `${way} ${mib} MiB: speed against WebGPU`,
      ...speed(`copy-${mib}`, "webgpu", way),
      atLeast: 1.5,
      device: "gpu",
    })),
  ),
  ...eachWay((way) => ({
    measure: `${way} 64 MiB: speed against native`,
    ...speed("copy-64", "native", way),
    atLeast: 0.25,
  })),
  { measure: "round trip, awaited: time against WebGPU", ...time("round-trip", "webgpu"), atMost: 1, device: "gpu" },
  {
    measure: "round trip, blocking, isolated page: time against native",
    ...time("round-trip-isolated", "native", "time", "blocking"),
    atMost: 6,
  },
  { measure: "small launches: speed against native", ...speed("launches-100k", "native"), atLeast: 0.5 },
  {
    measure: "small launches, C-named calls: speed against native",
    ...speed("launches-blocking", "native", "time", "blocking"),
    atLeast: 0.5,
  },
  { measure: "A^10, plain: speed against WebGPU", ...speed("power-plain", "webgpu"), atLeast: 2, device: "gpu" },
  { measure: "A^10, tuned: speed against WebGPU", ...speed("power-tuned", "webgpu"), atLeast: 2, device: "gpu" },
  { measure: "tuned product, small: speed against CLBlast", ...speed("product-small", "clblast"), atLeast: 1 },
  { measure: "tuned product, large: speed against CLBlast", ...speed("product-large", "clblast"), atLeast: 1 },
  {
    measure: "blocking read, page not isolated: speed against awaited",
    ...speed("copy-blocking", "pagecl", "read", "blocking"),
    atLeast: 0.5,
  },
  { measure: "first result: time against native", ...time("first-result", "native"), atMost: 1.5 },
  { measure: "unused: time added to a load in a new tab", value: added("load", "time"), unit: "ms", atMost: 1 },
  { measure: "unused: time added to a reload", value: added("load", "reload"), unit: "ms", atMost: 1 },
  { measure: "unused: processes", value: (median) => median("load", "pagecl", "processes"), unit: "", atMost: 0 },
  { measure: "idle session: share of a core", value: added("idle", "cpu"), unit: "%", atMost: 1 },
  {
    measure: "awaited CPU kernel: time against native",
    ...time("n-body", "native", "kernel"),
    atMost: 1.05,
    device: "cpu",
  },
  ...eachWay((way) => ({
    measure: `${way} 640 MiB: time against 64`,
    ...growth("copy-64", "copy-640", way),
    atMost: LINEAR,
  })),
  { measure: "640 MiB: overhead in memory beyond 64's", ...memoryGrowth("copy-64", "copy-640"), atMost: FLAT_MIB },
  {
    measure: "1,000,000 launches: time against 100,000",
    ...growth("launches-100k", "launches-1m", "time"),
    atMost: LINEAR,
  },
  {
    measure: "1,000,000 launches: memory beyond 100,000's",
    ...memoryGrowth("launches-100k", "launches-1m"),
    atMost: FLAT_MIB,
  },
];
