import type { Job } from "../job.ts";
import { alongAxes } from "./along-axes.ts";
import { analysis } from "./analysis.ts";
import { decompositions } from "./decompositions.ts";
import { elementwise } from "./elementwise.ts";
import { indexing } from "./indexing.ts";
import { loops } from "./loops.ts";
import { numerics } from "./numerics.ts";

export const JOBS: Job[] = [
  ...elementwise,
  ...alongAxes,
  ...indexing,
  ...numerics,
  ...loops,
  ...analysis,
  ...decompositions,
];
