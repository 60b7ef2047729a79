/** Events and waits. */
import { type CLError, fail } from "../../session/errors.ts";
import { after, type Pending, type Result } from "../../session/pending.ts";
import type { Call } from "../../session/request.ts";
import * as C from "../../wire/generated/constants.ts";
import type { Client } from "../client.ts";
import type { Handlers } from "../generated/handlers.ts";
import { CLEvent } from "../handles.ts";
import { CERTAIN } from "../memo.ts";
import { callBack, create, handOut, newRef, refOf, releaser, retain } from "./common.ts";
import { forward } from "./copies.ts";
import { afterReads, requireReadsCanLand, waitOn } from "./waits.ts";

const marker = forward("clEnqueueMarkerWithWaitList", C.CL_COMMAND_MARKER);
const barrier = forward("clEnqueueBarrierWithWaitList", C.CL_COMMAND_BARRIER);

/** The host cannot know that a read's bytes did not reach the page's array. */
function statusOf(client: Client, event: CLEvent, asked: Pending<number>): Result<number> {
  const ref = refOf(event);
  return after(afterReads(client, asked), (status) => (status < 0 ? status : (ref.failure?.code ?? status)));
}

export const eventHandlers = {
  createEvent: () => new CLEvent(),
  clCreateUserEvent(client, context) {
    const { memo } = client;
    const event: CLEvent = Object.assign(new CLEvent(newRef(client, context)), {
      context,
      commandType: C.CL_COMMAND_USER,
    });
    refOf(event).userStatus = C.CL_SUBMITTED;
    client.session.unsetUserEvents++;
    // The commands that wait for the event take memory in the host, so the host's last promise of room no longer holds.
    memo.forgetRoom();
    return create(client, event, ["createUserEvent", event, context], { key: CERTAIN });
  },
  clSetUserEventStatus(client, event, status) {
    const ref = refOf(event);
    const call: Call = ["clSetUserEventStatus", event, status];
    if (ref.userStatus !== C.CL_SUBMITTED || status > C.CL_COMPLETE) return client.ask(call, { quiet: true });
    ref.userStatus = status;
    client.session.unsetUserEvents--;
    client.session.post(call);
    return client.session.seal();
  },
  clRetainEvent: retain,
  clReleaseEvent: releaser(C.CL_INVALID_EVENT),
  clWaitForEvents(client, events) {
    const refs = events.map(refOf);
    const queues = events.flatMap(({ queue }) => queue ?? []);
    requireReadsCanLand(client, queues);
    const waited = after(afterReads(client, client.ask(["clWaitForEvents", events])), () => {
      const failure = refs.find(({ failure }) => failure)?.failure;
      if (failure) throw failure;
    });
    return waitOn(client, queues, waited);
  },
  clGetEventInfo(client, event, name) {
    switch (name) {
      case C.CL_EVENT_COMMAND_EXECUTION_STATUS:
        requireReadsCanLand(client, [event.queue]);
        return statusOf(client, event, client.ask(["waitForStatus", event, C.CL_QUEUED]));
      case C.CL_EVENT_COMMAND_QUEUE:
        return handOut(event.queue);
      case C.CL_EVENT_CONTEXT:
        return handOut(event.context);
      case C.CL_EVENT_COMMAND_TYPE:
        return event.commandType;
      case C.CL_EVENT_REFERENCE_COUNT:
        return refOf(event).references;
      default:
        return fail(C.CL_INVALID_VALUE, `0x${name.toString(16)} is not one of the CL_EVENT_ queries`);
    }
  },
  clGetEventProfilingInfo(client, event, name) {
    if (name < C.CL_PROFILING_COMMAND_QUEUED || name > C.CL_PROFILING_COMMAND_COMPLETE) {
      fail(C.CL_INVALID_VALUE, `0x${name.toString(16)} is not one of the CL_PROFILING_COMMAND_ queries`);
    }
    const { id } = event;
    return after(event.times ?? afterReads(client, client.ask<number[]>(["getEventTimes", id])), (times) => {
      if (event.id === id) event.times = times;
      // Without child kernels, a command is complete when it ends.
      return times[Math.min(name, C.CL_PROFILING_COMMAND_END) - C.CL_PROFILING_COMMAND_QUEUED];
    });
  },
  clSetEventCallback(client, event, status, notify) {
    if (status < C.CL_COMPLETE || status > C.CL_SUBMITTED)
      fail(C.CL_INVALID_VALUE, "status must be CL_SUBMITTED, CL_RUNNING or CL_COMPLETE");
    const { session } = client;
    // The callback may set a user event while the page is blocked behind that event.
    const asking = { quiet: true, reachesBlocked: client.mode === "blocking" || session.unsetUserEvents > 0 };
    const reached = statusOf(client, event, session.ask(["waitForStatus", event, status], asking));
    const report = (code: number): void => callBack(client, notify, event, code < 0 ? code : status);
    after(reached, report, (error) => report((error as CLError).code));
  },
  clEnqueueMarkerWithWaitList: marker,
  clEnqueueBarrierWithWaitList: barrier,
  clEnqueueMarker: (client, queue, event) => marker(client, queue, null, event),
  clEnqueueBarrier: (client, queue) => barrier(client, queue, null, null),
  clEnqueueWaitForEvents: (client, queue, events) =>
    events.length > 0 ? barrier(client, queue, events, null) : fail(C.CL_INVALID_VALUE, "events is empty"),
} satisfies Partial<Handlers>;
