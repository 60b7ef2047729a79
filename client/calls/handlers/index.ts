/** Every call's handler. The type makes a missing one a compile error. */
import type { Handlers } from "../generated/handlers.ts";
import { contextHandlers } from "./contexts.ts";
import { copyHandlers } from "./copies.ts";
import { eventHandlers } from "./events.ts";
import { kernelHandlers } from "./kernels.ts";
import { memoryHandlers } from "./memory.ts";
import { platformHandlers } from "./platforms.ts";
import { programHandlers } from "./programs.ts";
import { transferHandlers } from "./transfers.ts";

export const HANDLERS: Handlers = {
  ...platformHandlers,
  ...contextHandlers,
  ...memoryHandlers,
  ...programHandlers,
  ...kernelHandlers,
  ...transferHandlers,
  ...copyHandlers,
  ...eventHandlers,
};
