import buffers from "./cases/buffers.ts";
import events from "./cases/events.ts";
import everyday from "./cases/everyday.ts";
import images from "./cases/images.ts";
import kernels from "./cases/kernels.ts";
import load from "./cases/load.ts";
import objects from "./cases/objects.ts";
import programs from "./cases/programs.ts";

export const SUITES = { objects, buffers, images, programs, kernels, events, everyday, load };
