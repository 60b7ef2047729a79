/**
 * A Promise call that the client refuses, for an argument of the wrong type say, rejects only later. The calls that the
 * page makes meanwhile must not run as if it had worked, so the host is given the refusal to treat as its own.
 */
import { CLError } from "../session/errors.ts";
import type { Result } from "../session/pending.ts";
import type { Client } from "./client.ts";
import { CLCommandQueue, CLKernel, CLMem, type Handle } from "./handles.ts";

const LONGEST_MESSAGE = 1000;

/** Returns a result that fails with the same code and words, or throws `error` if no later call can depend on it. */
export function shareRefusal(
  client: Client,
  { name, writes }: { name: string; writes?: number },
  given: unknown[],
  error: unknown,
): Result<unknown> {
  const session = client.current;
  if (!(error instanceof CLError) || error.fatal || !session || session.lost) throw error;
  const live = <Kind extends Handle>(kind: abstract new (...values: never[]) => Kind, value: unknown): Kind | null => {
    const handle = value instanceof kind ? value.unwrapped() : null;
    return handle?.ref?.usable && handle.ref.session === session ? handle : null;
  };
  const verdict = [error.code, error.detail.slice(0, LONGEST_MESSAGE).toWellFormed()];
  const [first, second] = given;
  const kernel = live(CLKernel, first);
  if (name === "clSetKernelArg" && kernel && typeof second === "number" && second in kernel.arguments.list) {
    kernel.arguments.forget(second);
    return session.ask(["refuseArgument", kernel, second, ...verdict]);
  }
  if (writes === undefined) throw error;
  const objects = [live(CLCommandQueue, first), live(CLKernel, second), live(CLMem, given[writes])];
  return session.ask(["refuseCommand", ...objects, ...verdict, null, null]);
}
