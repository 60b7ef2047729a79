/** The `pagecl` package: the types of `window.cl`, a check for the extension, and a Worker's way in. */
import type { CL } from "../../client/everyday/types.ts";
import type { WebCL, WebCLEvent as WebCLEventObject } from "./webcl.ts";

export type { TypedArray, TypedArrayConstructor } from "../../client/calls/arrays.ts";
export type * from "../../client/calls/descriptions.ts";
export type { AsyncCalls, BlockingCalls } from "../../client/calls/generated/calls.ts";
export type {
  CLCommandQueue,
  CLContext,
  CLDevice,
  CLEvent,
  CLKernel,
  CLMem,
  CLPlatform,
  CLProgram,
  CLSampler,
} from "../../client/calls/handles.ts";
export type * from "../../client/calls/values.ts";
export type * from "../../client/everyday/types.ts";
export type { CLError, Diagnostic } from "../../client/session/errors.ts";
export { connect } from "./connect.ts";
export type * from "./webcl.ts";

declare global {
  /** There if `isInstalled()`, unless the page has a `cl` of its own. */
  var cl: CL;
  /** The same object under a name that pages do not use. */
  var pagecl: CL | undefined;
  /** WebCL 1.0, there if `isInstalled()`. */
  var webcl: WebCL;
  var WebCLEvent: new () => WebCLEventObject;
}

/** Whether the extension is in this page. It starts nothing; `cl.ready()` tells whether the host works too. */
export function isInstalled(): boolean {
  return typeof globalThis.pagecl?.open === "function";
}
