/** Writes a region from the page's array. The parts of a large one are made only as the windows allow. */
import type { CLError } from "../../session/errors.ts";
import { after, all, Pending, type Result } from "../../session/pending.ts";
import { type Call, type Request, requestOf } from "../../session/request.ts";
import { MAX_DATA, MAX_SHARED_DATA } from "../../wire/frames.ts";
import * as C from "../../wire/generated/constants.ts";
import type { Client } from "../client.ts";
import { mayPostCommand, newRef, noteDependencies, type Ordering, withEvent } from "../handlers/common.ts";
import type { CLMem } from "../handles.ts";
import { type Area, type Layout, wholeArea } from "../layout.ts";
import { areaKey } from "../memo.ts";
import type { PendingRead } from "../pending-reads.ts";
import { geometry, partSize } from "./parts.ts";
import { WriteSource } from "./source.ts";
import { StripedWrite } from "./striped.ts";

interface Target {
  /** Null for an object's first contents. */
  queue: { id: number } | null;
  area: Area<{ id: number }>;
  blocking: boolean;
  waitIds: number[] | null;
  event: { id: number } | null;
}

/** Settles when the bytes have left, or with `asked`, when the host has accepted the last part. */
function sendParts(
  client: Client,
  { queue, area, blocking, waitIds, event }: Target,
  source: WriteSource,
  asked: boolean,
): Result<void> {
  const { session } = client;
  const { layout } = source;
  const asking = asked || layout.size > MAX_DATA ? client.willWait() : undefined;
  const part = (at: number, size: number, data: unknown = source.gather(at, size)): Call => {
    const isLast = at + size === layout.size;
    return ["write", queue, ...geometry(area), at, data, blocking, waitIds, isLast ? event : null];
  };
  if (layout.size <= MAX_DATA) return session.postData(part(0, layout.size), layout.size, asking);
  const done = new Pending<void>();
  const question = { ...asking, result: done as Pending<unknown> };
  const striped = new StripedWrite(session, source, client.mode === "blocking");
  source.fillSlots = () => striped.fill();
  const nextPart = (): Request | undefined => {
    source.releaseSent();
    const at = source.sent;
    const ready = striped.next();
    if (ready === "wait") return undefined;
    const largest = Math.min(session.link.shared ? MAX_SHARED_DATA : MAX_DATA, source.roomAt(at));
    const { size = partSize(session.link, layout.size, at, largest, asked), slot } = ready ?? {};
    const call = slot ? part(at, size, [0, size]) : part(at, size);
    source.sent += size;
    if (slot)
      return {
        ...requestOf(call),
        more: true,
        slot: slot.number,
        onAcknowledged: () => session.stripes.giveBack(slot),
      };
    if (source.sent < layout.size) return { ...requestOf(call), more: true };
    return asked ? requestOf(call, question) : { ...requestOf(call), onSent: () => done.resolve() };
  };
  const next = (): Request | undefined => {
    try {
      return nextPart();
    } catch (error) {
      striped.abandon();
      // The memory is half written, so the host must spoil what has been queued behind the write.
      const { code, detail } = error as CLError;
      return requestOf(["refuseCommand", queue, null, area.mem, code, detail, null, event], question);
    }
  };
  session.stream(next, done);
  client.borrowing.count(source, done);
  done.listen(() => source.releaseSent());
  return done;
}

/** Gives a new object its first contents. Settles when they have left. */
export function initialize(client: Client, area: Area<{ id: number }>, source: WriteSource): Result<void> {
  return sendParts(client, { queue: null, area, blocking: true, waitIds: null, event: null }, source, false);
}

/**
 * Queues a write whose bytes must first come from `reads`. Later calls cannot wait for the reads, since a later call
 * may set a user event that a read is behind. So the host is told now to copy from a temporary buffer, behind a user
 * event. When the reads have landed, the client fills that buffer and sets the event.
 */
function writeAfterReads(
  client: Client,
  ordering: Ordering,
  area: Area<CLMem>,
  layout: Layout,
  reads: PendingRead[],
): Result<void> {
  const { session } = client;
  const { queue } = ordering;
  client.memo.forgetRoom();
  const unheard = reads.some(({ heardWhileBlocking }) => !heardWhileBlocking);
  if (unheard && client.mode === "blocking") client.refuseToBlock();
  const asking = client.mode === "posting" ? undefined : client.willWait();
  const [buffer, filled] = [newRef(client), newRef(client)];
  session.post(["createBuffer", buffer, queue.context, C.CL_MEM_READ_WRITE, layout.size]);
  session.post(["createUserEvent", filled, queue.context]);
  if (unheard) client.writesAwaitingEventLoop++;
  const end = (status: number): void => {
    if (unheard) client.writesAwaitingEventLoop--;
    session.post(["clSetUserEventStatus", filled, status]);
    for (const ref of [buffer, filled]) ref.release();
    session.seal();
  };
  const whole = wholeArea(buffer, C.CL_COMMAND_WRITE_BUFFER, [layout.size, 1, 1]);
  const landed = all(reads.map((read) => read.landed));
  const sent = after(landed, () => initialize(client, whole, new WriteSource(layout, true)));
  after(
    sent,
    () => end(C.CL_COMPLETE),
    (error) => end((error as CLError).code),
  );
  return withEvent(client, ordering, (waitIds, event) => {
    const call: Call = ["writeFromBuffer", queue, ...geometry(area), buffer, [...(waitIds ?? []), filled], event];
    return asking ? session.ask(call, asking) : session.post(call);
  });
}

/**
 * Settles when the bytes have left, or for a non-blocking write behind a read into that array, when the host
 * has accepted it. `blocking` makes other queues wait for the write.
 */
export function write(
  client: Client,
  ordering: Ordering,
  area: Area<CLMem>,
  layout: Layout,
  blocking: boolean,
): Result<unknown> {
  const { queue } = ordering;
  noteDependencies(client, ordering);
  const reads = client.pendingReads.feeding(layout, queue);
  if (reads.length > 0) {
    const accepted = writeAfterReads(client, ordering, area, layout, reads);
    const finished = blocking ? client.ask(["clFinish", queue]) : undefined;
    return after(accepted, () => finished);
  }
  const key = areaKey(queue, area, 0);
  return withEvent(client, ordering, (waitIds, event) => {
    const asked = !mayPostCommand(client, ordering, key);
    const source = client.borrowing.sourceOf(layout, client.mode === "blocking");
    const sent = sendParts(client, { queue, area, blocking, waitIds, event }, source, asked);
    return asked ? client.remember(sent, key) : sent;
  });
}
