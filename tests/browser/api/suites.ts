import buffers from "./cases/buffers.ts";
import events from "./cases/events.ts";
import everyday from "./cases/everyday.ts";
import failures from "./cases/failures.ts";
import images from "./cases/images.ts";
import kernels from "./cases/kernels.ts";
import legal from "./cases/legal.ts";
import load from "./cases/load.ts";
import numerical from "./cases/numerical.ts";
import objects from "./cases/objects.ts";
import programs from "./cases/programs.ts";

export const SUITES = {
  objects,
  buffers,
  images,
  programs,
  kernels,
  events,
  failures,
  legal,
  everyday,
  numerical,
  load,
};
