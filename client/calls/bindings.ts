/** The C-named calls, in each way of waiting. All run the same handlers. */

import { CLError, fail, markTold } from "../session/errors.ts";
import { after, Pending, type Result, toPromise } from "../session/pending.ts";
import { CL_INVALID_VALUE, CL_SUCCESS, PAGECL_CANNOT_BLOCK, PAGECL_REFUSED } from "../wire/generated/constants.ts";
import type { Client, Mode } from "./client.ts";
import type { AsyncCalls, BlockingCalls } from "./generated/calls.ts";
import { ARRAY_KINDS, CALLS, REFUSED } from "./generated/tables.ts";
import { HANDLERS } from "./handlers/index.ts";
import { CLKernel, Handle } from "./handles.ts";
import { marshaller } from "./marshal.ts";
import { shareRefusal } from "./refusals.ts";
import { UNAWAITED_PATIENCE_MS } from "./transfer/borrowing.ts";

type Handler = (client: Client, ...checked: unknown[]) => Result<unknown>;

interface Spec {
  name: string;
  returnsStatus: boolean;
  /** Set for a command: the place of the memory that it writes, or -1. */
  writes?: number;
  run(client: Client, mode: Mode, given: unknown[]): Result<unknown>;
}

/** A loop that never awaits is made to block for the device at this many waiting bytes, to bound its memory. */
const MOST_POSTED = 8 * 1024 * 1024;
/** The like bound for a loop of Promise calls. Such a page has not chosen to block, so it is held up only briefly. */
const MOST_UNAWAITED = 32 * 1024 * 1024;

/** `clWaitForEvents` is the one call whose C count pages are known to pass. */
function withoutCount(given: unknown[]): unknown[] {
  const [count, events] = given;
  if (given.length !== 2 || typeof count !== "number" || !Array.isArray(events)) return given;
  if (count !== events.length)
    fail(CL_INVALID_VALUE, `the count is ${count}, and the list has ${events.length} events`);
  return [events];
}

function offered(name: string, signature: string, returnsStatus: boolean, writes?: number): Spec {
  const handler = Reflect.get(HANDLERS, name) as Handler;
  const retains = name.startsWith("clRetain");
  let marshal: ReturnType<typeof marshaller> | undefined;
  return {
    name,
    returnsStatus,
    writes,
    run(client, mode, given) {
      marshal ??= marshaller(signature);
      // As in C, a parent that only its children keep alive can be retained.
      if (retains && given[0] instanceof Handle && given[0].ref) given[0].ref.regained = true;
      const checked = marshal(client, name === "clWaitForEvents" ? withoutCount(given) : given);
      client.mode = mode;
      client.callNumber++;
      try {
        return handler(client, ...checked);
      } finally {
        client.mode = "promise";
        client.borrowing.end(client.current);
      }
    },
  };
}

const SPECS: Spec[] = [
  ...Object.entries(CALLS).flatMap(([name, row]) =>
    name.includes("*") ? ARRAY_KINDS.map((kind) => offered(name.replace("*", kind), ...row)) : offered(name, ...row),
  ),
  ...Object.entries(REFUSED).flatMap(([reason, names]) =>
    names.map((name) => ({
      name,
      returnsStatus: false,
      run: () => fail(PAGECL_REFUSED, `it is not offered: ${reason}`),
    })),
  ),
];

function locate(error: unknown, { name }: Spec, given: unknown[]): unknown {
  const kernel = given.find((value) => value instanceof CLKernel);
  return error instanceof CLError ? error.in(kernel ? `${name}("${kernel.description.name}")` : name) : error;
}

/** A call that returns a status reports a failure as C does. */
function statusOrThrow(client: Client, spec: Spec, error: unknown): number {
  if (!spec.returnsStatus || !(error instanceof CLError) || error.fatal) throw error;
  client.lastError = error;
  console.error("%s", error.message);
  return error.code;
}

function callBlocking(client: Client, spec: Spec, given: unknown[]): unknown {
  if (client.current?.isBlocking) {
    const detail = "another blocking call is waiting, and the browser ran this handler meanwhile; use cl.async here";
    throw new CLError(PAGECL_CANNOT_BLOCK, detail, { fatal: true });
  }
  try {
    const result = spec.run(client, "blocking", given);
    const session = client.current;
    const value = session && result instanceof Pending ? session.wait(result, client.callbacks) : result;
    if (session && session.backlog > 0) session.catchUp();
    return spec.returnsStatus ? CL_SUCCESS : value;
  } catch (error) {
    throw markTold(locate(error, spec, given));
  } finally {
    client.runDeferred();
  }
}

async function callAsync(client: Client, spec: Spec, given: unknown[]): Promise<unknown> {
  try {
    let result: Result<unknown>;
    try {
      result = spec.run(client, "promise", given);
    } catch (error) {
      result = shareRefusal(client, spec, given, error);
    }
    const session = client.current;
    session?.pump();
    if (session && session.backlog > MOST_UNAWAITED) session.catchUp(UNAWAITED_PATIENCE_MS);
    // A caller that awaits each call is held to the device's pace.
    if (session && session.backlog > 0 && !(result instanceof Pending)) {
      const value = result;
      result = after(session.whenEmptied(), () => value);
    }
    const value = await toPromise(result);
    return spec.returnsStatus ? CL_SUCCESS : value;
  } catch (error) {
    throw locate(error, spec, given);
  }
}

function callPosting(client: Client, spec: Spec, given: unknown[]): unknown {
  try {
    const result = spec.run(client, "posting", given);
    const { session } = client;
    session.pump();
    if (session.backlog > MOST_POSTED) session.catchUp();
    return result;
  } catch (error) {
    throw locate(error, spec, given);
  }
}

function bind<Calls>(client: Client, call: (client: Client, spec: Spec, given: unknown[]) => unknown): Calls {
  return Object.fromEntries(
    SPECS.map((spec) => [spec.name, (...given: unknown[]) => call(client, spec, given)]),
  ) as Calls;
}

/** Blocks, and throws on every failure. */
export function throwingCalls(client: Client): BlockingCalls {
  return bind(client, callBlocking);
}

/** Rejects on every failure. Whoever passes the error on to the page must `markTold` it. */
export function rejectingCalls(client: Client): AsyncCalls {
  return bind(client, callAsync);
}

/** Returns at once. Only for calls that have no result, or one that the page picks. */
export function postingCalls(client: Client): BlockingCalls {
  return bind(client, callPosting);
}

export function blockingCalls(client: Client): BlockingCalls {
  return bind(client, (client, spec, given) => {
    try {
      return callBlocking(client, spec, given);
    } catch (error) {
      return statusOrThrow(client, spec, error);
    }
  });
}

export function asyncCalls(client: Client): AsyncCalls {
  return bind(client, (client, spec, given) =>
    callAsync(client, spec, given).catch((error) => statusOrThrow(client, spec, markTold(error))),
  );
}

export const CLIENTS = new WeakMap<object, Client>();
