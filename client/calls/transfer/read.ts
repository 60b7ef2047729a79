/** Reads a region into the page's array. The parts of a large one are asked for only as the windows allow. */
import { CLError } from "../../session/errors.ts";
import { after, Pending, type Result } from "../../session/pending.ts";
import { type Call, type Request, requestOf } from "../../session/request.ts";
import type { Asking } from "../../session/session.ts";
import { MAX_DATA, type Payload } from "../../wire/frames.ts";
import type { Client } from "../client.ts";
import { mayPostCommand, type Ordering, withEvent } from "../handlers/common.ts";
import { requireReadsCanLand, waitOn } from "../handlers/waits.ts";
import type { CLCommandQueue, CLMem } from "../handles.ts";
import type { HostRef } from "../host-ref.ts";
import type { Area, Layout } from "../layout.ts";
import { areaKey } from "../memo.ts";
import { geometry, partSize, stripedPartSize } from "./parts.ts";
import { readIntoSlot, scatterInTurn } from "./striped.ts";

/** Asks whether the area can be read or mapped with `access`, which is made of `CL_MAP_...` flags. */
export function checkArea(client: Client, ordering: Ordering, area: Area<CLMem>, access: number): Result<void> {
  const key = areaKey(ordering.queue, area, access + 1);
  if (mayPostCommand(client, ordering, key)) return;
  const call: Call = [
    "checkRead",
    ordering.queue,
    area.mem,
    access,
    ...geometry(area).slice(1),
    ordering.waitList ?? [],
  ];
  return client.remember(client.ask(call), key);
}

function receiveParts(
  client: Client,
  layout: Layout,
  waited: boolean,
  part: (at: number, size: number, last: boolean) => Call,
): Pending<void> {
  const { session, mode } = client;
  const awaitedBy = waited ? undefined : mode === "blocking" ? "blocking" : "promise";
  const asking = (at: number, size: number): Asking => ({
    readBytes: size,
    take: (data: Payload) => scatterInTurn(session, layout, at, data, mode === "blocking"),
    quiet: !waited,
    awaitedBy,
  });
  if (layout.size <= MAX_DATA) return session.ask(part(0, layout.size, true), asking(0, layout.size));
  const done = new Pending<void>();
  let [at, missing] = [0, layout.size];
  let failure: { error: unknown } | undefined;
  const next = (): Request | undefined => {
    const stripes = session.stripesFor(layout.size, mode === "blocking");
    const slot = stripes?.take(layout);
    if (!slot && stripes?.willFree) return undefined;
    const start = at;
    const size = slot
      ? stripedPartSize(layout.size, at, session.stripes.slotsFor(layout))
      : partSize(session.link, layout.size, at, session.largestRead(mode === "blocking"));
    const landed = new Pending<void>();
    // Even a failed read settles only when no part can still touch the array.
    landed.listen((settled) => {
      if (!settled.ok) failure ??= settled;
      missing -= size;
      if (missing === 0) failure ? done.reject(failure.error) : done.resolve();
    });
    at += size;
    const more = at < layout.size;
    const [call, wish] = [part(start, size, !more), asking(start, size)];
    if (slot) return { ...readIntoSlot(session, slot, call, wish, { layout, at: start, size, landed }), more };
    return { ...requestOf(call, { ...wish, result: landed as Pending<unknown> }), more };
  };
  session.stream(next, done);
  return done;
}

/** Nobody waits for a non-blocking read, so its event and its queue's next wait report its failure. */
function holdFailure(
  queue: CLCommandQueue,
  call: number,
  event: HostRef | null,
  accepted: Result<void>,
  landed: Pending<void>,
): void {
  const hold = (error: CLError): void => {
    const failure = new CLError(error.code, `an earlier read failed: ${error.detail}`, {
      ...error,
      onTold: error.onTold,
    });
    if (event) event.failure = failure;
    queue.failedReads.add(failure, call);
  };
  landed.listen((settled) => settled.ok || after(accepted, () => hold(settled.error as CLError)));
}

/**
 * A blocking read settles when its bytes are in `layout`. Any other settles when the host has accepted it, and its
 * bytes are in place before a wait for it ends. `access` is as for `checkArea`, or null for a plain blocking read.
 */
export function read(
  client: Client,
  ordering: Ordering,
  area: Area<CLMem>,
  layout: Layout,
  blocking: boolean,
  access: number | null,
): Result<void> {
  const { queue } = ordering;
  if (blocking) {
    requireReadsCanLand(client, [queue]);
    client.willWait();
  }
  const accepted = access === null ? undefined : checkArea(client, ordering, area, access);
  return withEvent(client, ordering, (waitIds, event) => {
    const head: Call = ["read", queue, ...geometry(area)];
    const landed = receiveParts(client, layout, blocking, (at, size, last) => [
      ...head,
      at,
      size,
      waitIds,
      last ? event : null,
    ]);
    if (blocking) {
      const waited = waitOn(client, [queue], landed);
      return after(accepted, () => after(waited, () => {}));
    }
    const heardWhileBlocking =
      client.mode === "blocking" ||
      (client.session.link.shared?.block !== undefined && client.session.stripes.areHeard(true)) ||
      !client.session.link.shared;
    client.pendingReads.add({ layout, queue, callNumber: client.callNumber, landed, heardWhileBlocking });
    if (!heardWhileBlocking) {
      queue.readsAwaitingEventLoop.add(landed);
      landed.listen(() => queue.readsAwaitingEventLoop.delete(landed));
    }
    holdFailure(queue, client.callNumber, event, accepted, landed);
    return accepted;
  });
}
