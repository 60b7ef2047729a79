/** What all of WebCL shares: the window's C-named calls, the exceptions, and the running of a page's callbacks. */

import { CLIENTS, rejectingCalls, throwingCalls } from "../calls/bindings.ts";
import type { Client } from "../calls/client.ts";
import type { AsyncCalls, BlockingCalls } from "../calls/generated/calls.ts";
import type { CL } from "../everyday/types.ts";
import { CLError, markTold } from "../session/errors.ts";
import { constants } from "./constants.ts";

export let calls: BlockingCalls;
export let asyncCalls: AsyncCalls;

export function useClient(cl: CL): void {
  const client = CLIENTS.get(cl) as Client;
  calls = throwingCalls(client);
  asyncCalls = rejectingCalls(client);
}

export class WebCLException extends DOMException {
  constructor(message = "", name = "WEBCL_IMPLEMENTATION_FAILURE") {
    super(message, name);
    // The specification has no `code`, but pages compare it with the error constants.
    Object.defineProperty(this, "code", { value: constants()[name] ?? 0, writable: true, configurable: true });
  }
}

export function fail(name: string, message: string): never {
  throw new WebCLException(message, name);
}

/** An error of the client as WebCL names it. Any other error is left alone. */
export function translate(error: unknown): unknown {
  if (!(error instanceof CLError)) return error;
  const name = error.name.replace(/^CL_/, "");
  return Object.assign(new WebCLException(error.message, name in constants() ? name : undefined), { cause: error });
}

let inCallback = false;

export function refuseInCallback(what: string): void {
  if (inCallback) fail("INVALID_OPERATION", `${what} is not allowed inside a WebCL callback.`);
}

export function invoke(callback: () => void): void {
  inCallback = true;
  try {
    callback();
  } catch (error) {
    reportError(error);
  } finally {
    inCallback = false;
  }
}

/**
 * Runs `then` when a wait has ended, however it ended. A failed command shows in its event's status. Any other failure
 * has no caller left to throw to, so it is reported as an uncaught error.
 */
export function whenEnded(wait: Promise<unknown>, then: () => void): void {
  wait
    .catch((error: Error) => {
      markTold(error);
      if (error.name !== "CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST") reportError(translate(error));
    })
    .then(then);
}
