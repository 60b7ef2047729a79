/** Moves a region in parts of one frame each. The parts of a large one are made only as the windows allow. */

import { type Call, type Question, type Request, requestOf } from "../session/outbox.ts";
import { after, Pending, type Result } from "../session/pending.ts";
import { MAX_DATA, MAX_SHARED_DATA, type Payload } from "../wire/frames.ts";
import { CL_COMMAND_MAP_BUFFER, CL_COMMAND_READ_BUFFER, CL_COMMAND_WRITE_BUFFER } from "../wire/generated/constants.ts";
import { type Ordering, waitsInContext, withEvent } from "./calls/common.ts";
import type { Client } from "./client.ts";
import type { CLMem } from "./handles.ts";
import type { Layout } from "./layout.ts";

/** A region of a memory object. */
export interface Area {
  mem: CLMem;
  /** The `CL_COMMAND_...` that says how to read the rest. */
  shape: number;
  origin: number[];
  region: number[];
  rowPitch: number;
  slicePitch: number;
}

const LINEAR: number[] = [CL_COMMAND_READ_BUFFER, CL_COMMAND_WRITE_BUFFER, CL_COMMAND_MAP_BUFFER];

export function fitsBuffer(mem: CLMem, offset: number, size: number): boolean {
  return !mem.image && size > 0 && offset + size <= mem.size;
}

function geometry({ shape, origin, region, rowPitch, slicePitch }: Area): unknown[] {
  return [shape, origin, region, rowPitch, slicePitch];
}

/** All ranges that fit in a buffer have one shape, so a page that writes row by row asks once. */
function shapeOf(ordering: Ordering, area: Area, access: number): string | null {
  const { mem, shape, origin, region } = area;
  if (mem.context !== ordering.queue.context || !waitsInContext(ordering)) return null;
  if (!LINEAR.includes(shape)) return `area ${access} ${mem.id} ${geometry(area)}`;
  return fitsBuffer(mem, origin[0] ?? 0, region[0] ?? 0) ? `range ${access} ${shape} ${mem.flags}` : null;
}

/**
 * Yields each part's position and size. Large parts cost less for each byte. They shrink towards the end, where no later
 * part overlaps with their copying, and the last one fits either lane.
 */
function* partsOf(total: number, largest: () => number): Generator<[number, number]> {
  for (let at = 0, size = 0; at < total; at += size) {
    const half = Math.floor((total - at) / 2 / MAX_DATA) * MAX_DATA;
    size = Math.min(total - at, Math.max(MAX_DATA, half), largest());
    yield [at, size];
  }
}

function sendParts(
  client: Client,
  layout: Layout,
  asked: boolean,
  part: (at: number, data: Uint8Array, last: boolean) => Call,
): Result<void> {
  if (layout.size <= MAX_DATA)
    return client.session.postData(part(0, layout.gather(0, layout.size), true), layout.size, asked);
  const done = new Pending<void>();
  const { link } = client.session;
  function* requests(): Generator<Request> {
    try {
      for (const [at, size] of partsOf(layout.size, () => (link.shared ? MAX_SHARED_DATA : MAX_DATA))) {
        const last = at + size === layout.size;
        yield requestOf(
          part(at, layout.gather(at, size), last),
          last && asked ? { result: done as Pending<unknown> } : undefined,
        );
      }
      if (!asked) done.resolve();
    } catch (error) {
      done.reject(error);
    }
  }
  client.session.stream(requests(), done);
  return done;
}

/** Gives a new object its first contents. Settles when `layout` has been read. */
export function initialize(client: Client, area: Area, layout: Layout): Result<void> {
  return sendParts(client, layout, false, (at, data) => [
    "write",
    null,
    area.mem.id,
    ...geometry(area),
    at,
    data,
    true,
    null,
    null,
  ]);
}

/** Settles when `layout` has been read. `blocking` makes other queues wait for the write. */
export function write(client: Client, ordering: Ordering, area: Area, layout: Layout, blocking: boolean): Result<void> {
  const shape = shapeOf(ordering, area, 0);
  const asked = !client.isProven(shape);
  const head = [ordering.queue.id, area.mem.id, ...geometry(area)];
  return withEvent(client, ordering, (waitIds, eventId) => {
    const sent = sendParts(client, layout, asked, (at, data, last) => [
      "write",
      ...head,
      at,
      data,
      blocking,
      waitIds,
      last ? eventId : null,
    ]);
    return asked ? client.prove(sent, shape) : sent;
  });
}

/** Asks whether the area can be read or mapped with `access`, which is made of `CL_MAP_...` flags. */
export function checkArea(client: Client, ordering: Ordering, area: Area, access: number): Result<void> {
  const call: Call = ["checkRead", ordering.queue, area.mem, access, ...geometry(area), ordering.waitList ?? []];
  return client.attempt(call, shapeOf(ordering, area, access + 1));
}

function receiveParts(
  client: Client,
  layout: Layout,
  waited: boolean,
  part: (at: number, size: number, last: boolean) => Call,
): Pending<void> {
  const awaitedBy = waited ? undefined : client.mode === "blocking" ? "blocking" : "promise";
  const question = (at: number, size: number): Omit<Question, "result"> => ({
    readBytes: size,
    take: (data: Payload) => layout.scatter(at, data),
    quiet: !waited,
    awaitedBy,
  });
  if (layout.size <= MAX_DATA) return client.session.ask(part(0, layout.size, true), question(0, layout.size));
  const done = new Pending<void>();
  const { session, mode } = client;
  let missing = layout.size;
  let failure: { error: unknown } | undefined;
  function* requests(): Generator<Request> {
    for (const [at, size] of partsOf(layout.size, () => session.largestRead(mode === "blocking"))) {
      const result = new Pending<unknown>();
      // Even a failed read settles only when no part can still touch the array.
      result.listen((settled) => {
        if (!settled.ok) failure ??= settled;
        missing -= size;
        if (missing === 0) failure ? done.reject(failure.error) : done.resolve();
      });
      yield requestOf(part(at, size, at + size === layout.size), { ...question(at, size), result });
    }
  }
  session.stream(requests(), done);
  return done;
}

/**
 * A blocking read settles when its bytes are in `layout`. Any other settles when the host has accepted it, and its
 * bytes are in place before a wait for it ends. `access` is as for `checkArea`, or null for a plain blocking read.
 */
export function read(
  client: Client,
  ordering: Ordering,
  area: Area,
  layout: Layout,
  blocking: boolean,
  access: number | null,
): Result<void> {
  const accepted = access === null ? undefined : checkArea(client, ordering, area, access);
  const head = [ordering.queue.id, area.mem.id, ...geometry(area)];
  return withEvent(client, ordering, (waitIds, eventId) => {
    const arrived = receiveParts(client, layout, blocking, (at, size, last) => [
      "read",
      ...head,
      at,
      size,
      waitIds,
      last ? eventId : null,
    ]);
    return after(accepted, () => (blocking ? after(arrived, () => {}) : undefined));
  });
}
