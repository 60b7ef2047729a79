/** The end of a wait: the non-blocking reads ahead of it have landed, and the failure of any of them is reported. */
import { CLError } from "../../session/errors.ts";
import { after, type Result } from "../../session/pending.ts";
import { PAGECL_CANNOT_BLOCK } from "../../wire/generated/constants.ts";
import type { Client } from "../client.ts";
import type { CLCommandQueue } from "../handles.ts";

/** A blocking wait promises the bytes of the reads ahead of it, so it is refused if those cannot arrive meanwhile. */
export function requireReadsCanLand(client: Client, queues: readonly (CLCommandQueue | null | undefined)[]): void {
  if (client.mode !== "blocking" || !queues.some((queue) => queue?.readsAwaitingEventLoop.size)) return;
  const detail =
    "the queue has a non-blocking read that was made with cl.async, whose bytes cannot arrive while the page blocks; wait with cl.async too";
  throw new CLError(PAGECL_CANNOT_BLOCK, detail, { fatal: true });
}

/** Settles as `asked` does, once the bytes of the reads that its reply may have overtaken are in place. */
export function afterReads<Value>(client: Client, asked: Result<Value>): Result<Value> {
  const { session, mode } = client;
  const settle = (): Result<Value> => after(session.whenReadsCaughtUp(mode === "blocking"), () => asked);
  return after(asked, settle, settle);
}

/**
 * Like `afterReads`, for a wait on `queues`. It also fails if a non-blocking read on one of those queues has failed.
 */
export function waitOn<Value>(client: Client, queues: readonly CLCommandQueue[], asked: Result<Value>): Result<Value> {
  const wait = client.callNumber;
  for (const { failedReads, readsAwaitingEventLoop } of queues) {
    failedReads.beginWait();
    // A page that awaits this wait does not count on a blocking one for those bytes.
    readsAwaitingEventLoop.clear();
  }
  const end = (): CLError | undefined => queues.map(({ failedReads }) => failedReads.endWait(wait)).find(Boolean);
  const report = (error: unknown, failedRead: CLError | undefined): never => {
    if (!(error instanceof CLError) || !failedRead) throw error;
    const onTold = (): void => {
      error.onTold?.();
      for (const { failedReads } of queues) failedReads.noteTold(wait, client.callNumber);
    };
    throw new CLError(error.code, error.detail, { ...error, onTold });
  };
  const succeed = (value: Value): Value => {
    const failedRead = end();
    return failedRead ? report(failedRead, failedRead) : value;
  };
  return after(afterReads(client, asked), succeed, (error) => report(error, end()));
}
