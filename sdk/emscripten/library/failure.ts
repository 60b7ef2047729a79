/** Failures, and the status that a C program gets for each. */
import C from "../../../protocol/constants.json" with { type: "json" };
import { runtime } from "./runtime.ts";

export { C };

/** Like a `CLError`, it has the code. `cl` has written the message to the console if it is `logged`. */
export class Failure extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly logged = false,
  ) {
    super(message);
  }
}

export function fail(code: number, message: string): never {
  throw new Failure(code, message);
}

let lastWarning = "";

/** C has no words for PageCL's own failures, so those also go to the program's standard error. */
export function statusOf(error: unknown, call: string): number {
  const { code, message } = error as Partial<Failure>;
  // Any other exception comes from reading through a pointer that leads outside the memory.
  const status = code ?? C.CL_INVALID_VALUE;
  const isLogged = error instanceof Failure && error.logged;
  const namesCall = isLogged || (code !== undefined && !(error instanceof Failure));
  const text = namesCall ? `${message}` : `${call}: ${message}`;
  // The built-in devices' compiler is not available when its download fails, which the visitor must hear of.
  if (status === C.CL_COMPILER_NOT_AVAILABLE) runtime.warn(`PageCL: ${text}`);
  if (status > C.PAGECL_SESSION_LOST && status !== C.CL_PLATFORM_NOT_FOUND_KHR) {
    // Programs try queries to learn which there are.
    if (!isLogged && !call.startsWith("clGet")) console.error("%s", text);
    return status;
  }
  if (text !== lastWarning) runtime.warn(`PageCL: ${text}`);
  lastWarning = text;
  if (call === "clGetPlatformIDs" || status === C.CL_PLATFORM_NOT_FOUND_KHR) return C.CL_PLATFORM_NOT_FOUND_KHR;
  if (status === C.PAGECL_REFUSED) return C.CL_INVALID_OPERATION;
  const allocates = status === C.PAGECL_LIMIT && /^clCreate(Buffer|Image)/.test(call);
  return allocates ? C.CL_MEM_OBJECT_ALLOCATION_FAILURE : C.CL_OUT_OF_RESOURCES;
}
