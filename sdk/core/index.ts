/** The `pagecl` package: the types of `window.cl`, a check for the extension, and a Worker's way in. */
import type { CL } from "../../extension/src/everyday/types.ts";

export type { TypedArray, TypedArrayConstructor } from "../../extension/src/api/arrays.ts";
export type * from "../../extension/src/api/descriptions.ts";
export type { AsyncCalls, BlockingCalls } from "../../extension/src/api/generated/calls.ts";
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
} from "../../extension/src/api/handles.ts";
export type * from "../../extension/src/api/values.ts";
export type * from "../../extension/src/everyday/types.ts";
export type { CLError, Diagnostic } from "../../extension/src/session/errors.ts";

declare global {
  /** There if `isInstalled()`, unless the page has a `cl` of its own. */
  var cl: CL;
  /** The same object under a name that pages do not use. */
  var pagecl: CL | undefined;
}

/** Whether the extension is in this page. It starts nothing; `cl.ready()` tells whether the host works too. */
export function isInstalled(): boolean {
  return typeof globalThis.pagecl?.open === "function";
}

/**
 * In a Worker: takes the session that the page hands over with `cl.attach(worker)`. Call it before the Worker's first
 * `await`, or the page's message can pass unheard. Pass a MessagePort if the page attached its other end.
 */
export function connect(source: EventTarget = globalThis): Promise<CL> {
  return new Promise((resolve) => {
    const listener = (event: Event): void => {
      const handOver: { url: string } | undefined = (event as MessageEvent).data?.pagecl;
      if (!handOver) return;
      event.stopImmediatePropagation();
      source.removeEventListener("message", listener, true);
      resolve(
        import(/* webpackIgnore: true */ /* @vite-ignore */ handOver.url).then((module) => module.default(handOver)),
      );
    };
    source.addEventListener("message", listener, true);
    if (source instanceof MessagePort) source.start();
  });
}
