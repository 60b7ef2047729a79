/** Events and waits. */
import { type CLError, fail } from "../../session/errors.ts";
import { after } from "../../session/pending.ts";
import * as C from "../../wire/generated/constants.ts";
import type { Handlers } from "../generated/handlers.ts";
import { CLEvent } from "../handles.ts";
import { callBack, leaseOf, newLease, release, retain } from "./common.ts";
import { forward } from "./copies.ts";

const marker = forward("clEnqueueMarkerWithWaitList", C.CL_COMMAND_MARKER);
const barrier = forward("clEnqueueBarrierWithWaitList", C.CL_COMMAND_BARRIER);

export const eventHandlers = {
  createEvent: () => new CLEvent(),
  clCreateUserEvent(client, context) {
    const lease = newLease(client);
    lease.isUnsetUserEvent = true;
    client.session.post(["createUserEvent", lease.id, context], 1);
    return Object.assign(new CLEvent(lease), { context, commandType: C.CL_COMMAND_USER });
  },
  clSetUserEventStatus(client, event, status) {
    const lease = leaseOf(event);
    // An earlier failure must not keep this call from running: commands are waiting for it.
    if (!lease.isUnsetUserEvent || status > C.CL_COMPLETE)
      return client.session.ask(["clSetUserEventStatus", event, status], { quiet: true });
    lease.isUnsetUserEvent = false;
    client.session.post(["clSetUserEventStatus", event, status], -1);
    return client.session.seal();
  },
  clRetainEvent: retain,
  clReleaseEvent: release,
  clWaitForEvents: (client, events) => client.session.ask(["clWaitForEvents", events]),
  clGetEventInfo(client, event, name) {
    switch (name) {
      case C.CL_EVENT_COMMAND_EXECUTION_STATUS:
        return client.session.ask(["waitForStatus", event, C.CL_QUEUED]);
      case C.CL_EVENT_COMMAND_QUEUE:
        return event.queue;
      case C.CL_EVENT_CONTEXT:
        return event.context;
      case C.CL_EVENT_COMMAND_TYPE:
        return event.commandType;
      case C.CL_EVENT_REFERENCE_COUNT:
        return leaseOf(event).references;
      default:
        return fail(C.CL_INVALID_VALUE, `0x${name.toString(16)} is not one of the CL_EVENT_ queries`);
    }
  },
  clGetEventProfilingInfo(client, event, name) {
    if (name < C.CL_PROFILING_COMMAND_QUEUED || name > C.CL_PROFILING_COMMAND_COMPLETE) {
      fail(C.CL_INVALID_VALUE, `0x${name.toString(16)} is not one of the CL_PROFILING_COMMAND_ queries`);
    }
    const { id } = event;
    return after(event.times ?? client.session.ask<number[]>(["getEventTimes", id]), (times) => {
      if (event.id === id) event.times = times;
      // Without child kernels, a command is complete when it ends.
      return times[Math.min(name, C.CL_PROFILING_COMMAND_END) - C.CL_PROFILING_COMMAND_QUEUED];
    });
  },
  clSetEventCallback(client, event, status, notify) {
    if (status < C.CL_COMPLETE || status > C.CL_SUBMITTED)
      fail(C.CL_INVALID_VALUE, "status must be CL_SUBMITTED, CL_RUNNING or CL_COMPLETE");
    client.session.ask<number>(["waitForStatus", event, status], { quiet: true }).listen((settled) => {
      const reached = settled.ok ? settled.value : (settled.error as CLError).code;
      callBack(client, notify, event, reached < 0 ? reached : status);
    });
  },
  clEnqueueMarkerWithWaitList: marker,
  clEnqueueBarrierWithWaitList: barrier,
  clEnqueueMarker: (client, queue, event) => marker(client, queue, null, event),
  clEnqueueBarrier: (client, queue) => barrier(client, queue, null, null),
  clEnqueueWaitForEvents: (client, queue, events) =>
    events.length > 0 ? barrier(client, queue, events, null) : fail(C.CL_INVALID_VALUE, "events is empty"),
} satisfies Partial<Handlers>;
