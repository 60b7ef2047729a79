/** What waits for C to do it. The next call that takes a step does it, or a thread that serves only callbacks. */
import type { Job } from "./frame.ts";

export interface Callback {
  /** Made only when C is about to run it, since that may take memory. */
  job?(): Job;
  after?(): void;
}

export const jobs = {
  /** What kernels have printed. It goes out before any call returns, which keeps it in order with the program's own. */
  printed: "",
  /** These run before the call that let go of their object returns. */
  destructors: [] as Job[],
  /** These run one at a time. */
  callbacks: [] as Callback[],
  isInCallback: false,
  /** No callback or destructor starts while a mirror is half up to date. */
  areHeld: false,
  hasCallbackThread: false,
  /** Says that there is something new. index.ts sets it. */
  announce(): void {},
};

export function schedule(callback: Callback): void {
  jobs.callbacks.push(callback);
  jobs.announce();
}
