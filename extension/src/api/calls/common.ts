/** What most handlers do: create an object, queue a command, answer a query. */

import { fail } from "../../session/errors.ts";
import type { Call } from "../../session/outbox.ts";
import { after, orUndo, type Result } from "../../session/pending.ts";
import { CL_INVALID_VALUE } from "../../wire/generated/constants.ts";
import type { Client } from "../client.ts";
import type { CLCommandQueue, CLEvent, Handle } from "../handles.ts";
import { Lease } from "../handles.ts";
import type { Callback } from "../values.ts";

/** The most objects that one call creates. */
export const ID_BLOCK = 65536;

export function newLease(client: Client, count = 1): Lease {
  const { session } = client;
  return new Lease(session, session.newId(count));
}

export function leaseOf(handle: Handle): Lease {
  return handle.slot.lease as Lease;
}

/** `call` creates the object that `handle` stands for. */
export function create<Created extends Handle>(
  client: Client,
  handle: Created,
  call: Call,
  shape: string | null,
): Result<Created> {
  return orUndo(
    after(client.attempt(call, shape), () => handle),
    () => leaseOf(handle).release(),
  );
}

export function retain(_: Client, handle: Handle): void {
  if (handle.id > 0) leaseOf(handle).references++;
}

export function release(_: Client, handle: Handle): void {
  const lease = leaseOf(handle);
  if (handle.id < 0) return;
  if (lease.references > 1) lease.references--;
  else lease.release();
}

export function callBack(client: Client, callback: Callback, ...values: unknown[]): void {
  client.defer(() => (callback as (...values: unknown[]) => void)(...values));
}

export function onDestruction(client: Client, handle: Handle, notify: Callback): void {
  const lease = leaseOf(handle);
  lease.onRelease ??= [];
  lease.onRelease.push(() => callBack(client, notify));
}

/** A page may change what it is given. */
function copy(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(copy);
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
  if (name === countName) return leaseOf(handle).references;
  if (handle.facts.has(name)) return copy(handle.facts.get(name));
  if (!call) return fail(CL_INVALID_VALUE, `0x${name.toString(16)} is not a query of a ${handle[Symbol.toStringTag]}`);
  return after(client.session.ask(call), (value) => {
    handle.facts.set(name, value);
    return copy(value);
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

export function waitsInContext({ queue, waitList }: Ordering): boolean {
  return !waitList || waitList.every(({ context }) => context === queue.context);
}

/**
 * Runs `send` with the ids of the wait list and of the new event, then points the page's event at the new command. Its
 * old command is released only then, since the wait list may name it.
 */
export function withEvent<Value>(
  client: Client,
  { queue, waitList, event, type }: Ordering,
  send: (waitIds: number[] | null, eventId: number | null) => Result<Value>,
): Result<Value> {
  const waitIds = waitList?.length ? waitList.map(({ id }) => id) : null;
  if (!event) return send(waitIds, null);
  const lease = newLease(client);
  const result = send(waitIds, lease.id);
  event.slot.lease?.release();
  event.slot.lease = lease;
  Object.assign(event, { context: queue.context, queue, commandType: type, times: undefined });
  return orUndo(result, () => {
    lease.release();
    if (event.slot.lease === lease) event.slot.lease = undefined;
  });
}

/** `call` lacks the wait list and the event. Without a `shape`, only an exact repeat saves the round trip. */
export function enqueue(
  client: Client,
  ordering: Ordering,
  call: Call,
  shape: string | null = JSON.stringify(call),
): Result<void> {
  return withEvent(client, ordering, (waitIds, eventId) => {
    call.push(waitIds, eventId);
    return client.attempt(call, waitsInContext(ordering) ? shape : null);
  });
}
