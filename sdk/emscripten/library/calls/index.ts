/** The entry points that need more than their arguments passed on to `cl`. */
import type { EntryPoint } from "../generated/tables.ts";
import type { Steps } from "../steps.ts";
import { eventHandlers } from "./events.ts";
import { kernelHandlers } from "./kernels.ts";
import { lifetimeHandlers } from "./lifetimes.ts";
import { mappingHandlers } from "./mappings.ts";
import { memoryHandlers } from "./memory.ts";
import { programHandlers } from "./programs.ts";

/** A handler gets the arguments as arguments.ts has read them. One that creates an object returns that, or its `Entry`. */
type Handler = ((...values: never[]) => Steps<unknown>) | ((...values: never[]) => void);

export const HANDLERS: Partial<Record<EntryPoint, Handler>> = {
  ...eventHandlers,
  ...kernelHandlers,
  ...lifetimeHandlers,
  ...mappingHandlers,
  ...memoryHandlers,
  ...programHandlers,
};
