/** What most handlers do: create an object, queue a command, answer a query. */
import { fail } from "../../session/errors.ts";
import { after, orUndo, type Result } from "../../session/pending.ts";
import type { Call } from "../../session/request.ts";
import { CL_COMMAND_BARRIER, CL_INVALID_VALUE } from "../../wire/generated/constants.ts";
import type { Client } from "../client.ts";
import { type CLCommandQueue, type CLEvent, Handle } from "../handles.ts";
import { HostRef } from "../host-ref.ts";
import { creationKey, exactKey, isWaitable, type Key } from "../memo.ts";
import type { Callback } from "../values.ts";

/** The most objects that one call creates. */
export const ID_BLOCK = 65536;

/** The object keeps its `parents` alive. */
export function newRef(client: Client, ...parents: (Handle | null)[]): HostRef {
  const { session } = client;
  return new HostRef(
    session,
    session.newId(),
    parents.map((parent) => parent?.ref),
  );
}

export function refOf(handle: Handle): HostRef {
  return handle.ref as HostRef;
}

/** Runs `send`, which creates the object of `ref`, and releases `ref` if the creation fails. */
export function orRelease<Value>(ref: HostRef, send: () => Result<Value>): Result<Value> {
  try {
    return orUndo(send(), () => ref.release());
  } catch (error) {
    ref.release(false);
    throw error;
  }
}

/** Asks for `call`, which creates the objects whose ids start at the one that it is given. */
export function createSeveral<Value>(client: Client, call: (firstId: number) => Call): Result<[number, Value]> {
  const first = new HostRef(client.session, client.session.newId(ID_BLOCK));
  return after(
    orRelease(first, () => client.ask<Value>(call(first.id))),
    (value): [number, Value] => [first.id, value],
  );
}

/** `call` creates the object that `handle` stands for. `bytes` is the device memory that it takes. */
export function create<Created extends Handle>(
  client: Client,
  handle: Created,
  call: Call,
  { key = creationKey(call), bytes = 0 }: { key?: Key | null; bytes?: number } = {},
): Result<Created> {
  const creates = bytes > 0 ? "memory" : "object";
  client.memo.spend(bytes);
  refOf(handle).confirmed = client.mode !== "posting";
  return orRelease(refOf(handle), () => after(client.attempt(call, key, creates), () => handle));
}

export function retain(_: Client, handle: Handle): void {
  if (handle.id > 0) refOf(handle).references++;
}

/** `code` is the error for an object that only its children keep alive. */
export function releaser(code: number): (client: Client, handle: Handle) => void {
  return (_, handle) => {
    if (refOf(handle).references === 0)
      fail(code, "it has been released, and only the objects made from it keep it alive");
    if (handle.id > 0) refOf(handle).drop();
  };
}

export function callBack(client: Client, callback: Callback, ...values: unknown[]): void {
  client.defer(() => (callback as (...values: unknown[]) => void)(...values));
}

export function onDestruction(client: Client, handle: Handle, notify: Callback): void {
  const ref = refOf(handle);
  ref.onRelease ??= [];
  ref.onRelease.push(() => callBack(client, notify));
}

/**
 * Prepares a query's answer for the page. Arrays and plain objects are copied, since the page may change them. A handle
 * becomes usable again, even if the page has released it and only its children keep it alive.
 */
export function handOut(value: unknown): unknown {
  if (value instanceof Handle) refOf(value).regained = true;
  if (Array.isArray(value)) return value.map(handOut);
  return value?.constructor === Object ? { ...value } : value;
}

/** Answers a query from what the handle knows, or else with `call`, whose answer is kept. */
export function info(
  client: Client,
  handle: Handle,
  name: number,
  countName: number | null,
  call?: Call,
): Result<unknown> {
  if (name === countName) return Math.max(1, refOf(handle).references);
  if (handle.facts.has(name)) return handOut(handle.facts.get(name));
  if (!call) return fail(CL_INVALID_VALUE, `0x${name.toString(16)} is not a query of a ${handle[Symbol.toStringTag]}`);
  return after(client.ask(call), (value) => {
    handle.facts.set(name, value);
    return handOut(value);
  });
}

/** Reads C's list of names and values, which may end with 0. */
export function propertyMap<Value>(
  list: readonly (number | Value)[] | null,
  known: number[],
  code: number,
): Map<number, number | Value> {
  const properties = new Map<number, number | Value>();
  for (let index = 0; list && index < list.length && list[index] !== 0; index += 2) {
    const [name, value] = [list[index], list[index + 1]];
    if (typeof name !== "number" || !known.includes(name) || properties.has(name) || value === undefined) {
      fail(code, `properties[${index}] is unknown, repeated or without a value`);
    }
    properties.set(name, value);
  }
  return properties;
}

/** The last two arguments of a call that queues a command. */
export interface Ordering {
  queue: CLCommandQueue;
  waitList: readonly CLEvent[] | null;
  event: CLEvent | null;
  /** The `CL_COMMAND_...` that the event reports. */
  type: number;
}

/** Notes that the queue's commands may from now on wait for more than the ones before them. */
export function noteDependencies(client: Client, { queue, waitList, type }: Ordering): void {
  if (waitList?.length || type === CL_COMMAND_BARRIER) queue.lastDependency = client.callNumber;
}

/** Whether a command with this key can go without a round trip. */
export function mayPostCommand(client: Client, { queue, waitList, event }: Ordering, key: Key | null): boolean {
  return client.mayPost(isWaitable(queue, waitList) ? key : null, event ? "object" : undefined);
}

/**
 * Runs `send` with the ids of the wait list and of the new event, then points the page's event at the new command. The
 * event's old command is released only afterwards, since the wait list may name that command.
 */
export function withEvent<Value>(
  client: Client,
  ordering: Ordering,
  send: (waitIds: number[] | null, ref: HostRef | null) => Result<Value>,
): Result<Value> {
  const { queue, waitList, event, type } = ordering;
  const waitIds = waitList?.length ? waitList.map(({ id }) => id) : null;
  noteDependencies(client, ordering);
  if (!event) return send(waitIds, null);
  const ref = newRef(client, queue);
  const result = orRelease(ref, () => send(waitIds, ref));
  event.ref?.release();
  Object.assign(event, { ref, context: queue.context, queue, commandType: type, times: undefined });
  return orUndo(result, () => {
    if (event.ref === ref) event.ref = undefined;
  });
}

/** `call` lacks the wait list and the event. Without a `key`, only an exact repeat saves the round trip. */
export function enqueue(
  client: Client,
  ordering: Ordering,
  call: Call,
  key: Key | null = exactKey(call),
): Result<void> {
  return withEvent(client, ordering, (waitIds, ref) => {
    call.push(waitIds, ref);
    return mayPostCommand(client, ordering, key) ? client.session.post(call) : client.remember(client.ask(call), key);
  });
}
