/** What a run records, as it is written to results.json. */
import type { Engine } from "./jobs.ts";
import type { Device } from "./native.ts";
import type { Setup } from "./rig.ts";
import type { Figure } from "./work.ts";

export interface Measurement extends Setup {
  job: string;
  title: string;
  engine: Engine;
  figure: Figure;
  median: number;
  low: number;
  high: number;
  samples: number[];
}

export interface Failure extends Setup {
  job: string;
  message: string;
}

export interface Results {
  version: 1;
  date: string;
  quick: boolean;
  hardware: { device: Device; processor: string; cores: number; system: string; browsers: string[]; webGpu: string };
  measurements: Measurement[];
  failures: Failure[];
}

/** Peers that do not depend on the browser's lane. One measurement of each serves every setup. */
export const OUTSIDE_PEERS: readonly Engine[] = ["native", "clblast", "webgpu"];

export function summarize(samples: number[]): Pick<Measurement, "median" | "low" | "high" | "samples"> {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (index: number) => sorted[index] ?? Number.NaN;
  const median = (at((sorted.length - 1) >> 1) + at(sorted.length >> 1)) / 2;
  return { median, low: at(0), high: at(sorted.length - 1), samples };
}
