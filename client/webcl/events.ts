/** WebCLEvent and WebCLUserEvent, and the rules for wait lists. */

import type { CLEvent } from "../calls/handles.ts";
import * as CL from "../wire/generated/constants.ts";
import { toCallback, toEnum, toQuery } from "./convert.ts";
import type { Owner } from "./devices.ts";
import { Resource, unwrap } from "./objects.ts";
import { paintArrived } from "./pictures.ts";
import { calls, fail, invoke } from "./runtime.ts";

/** An event has no context until a command populates it. */
export class Event extends Resource<CLEvent> {
  readonly invalid = "INVALID_EVENT";

  override check(): void {
    super.check();
    if (!this.context) fail(this.invalid, "This WebCLEvent has not been passed to an enqueue call yet.");
  }

  getInfo(query: unknown): unknown {
    const value = calls.clGetEventInfo(this.handle, toQuery(query, CL.CL_EVENT_COMMAND_QUEUE, CL.CL_EVENT_CONTEXT));
    paintArrived();
    return value;
  }

  getProfilingInfo(query: unknown): number {
    const name = toQuery(query, CL.CL_PROFILING_COMMAND_QUEUED, CL.CL_PROFILING_COMMAND_END);
    return calls.clGetEventProfilingInfo(this.handle, name);
  }

  setCallback(commandExecCallbackType: unknown, notify: unknown): void {
    const callback = toCallback(notify);
    if (toEnum(commandExecCallbackType) !== CL.CL_COMPLETE) {
      fail("INVALID_VALUE", "A callback can only be set for the status COMPLETE.");
    }
    // The client may notify from inside a blocking call, and a WebCL callback never interrupts a script.
    calls.clSetEventCallback(this.handle, CL.CL_COMPLETE, () =>
      queueMicrotask(() => {
        paintArrived();
        if (!this.released) invoke(() => callback(this.pageObject));
      }),
    );
  }

  protected free(): void {
    if (this.context) calls.clReleaseEvent(this.handle);
  }
}

export class UserEvent extends Event {
  status: number = CL.CL_SUBMITTED;

  setStatus(executionStatus: unknown): void {
    const status = (executionStatus as number) | 0;
    if (status > CL.CL_COMPLETE) fail("INVALID_VALUE", `The status must be COMPLETE or negative, not ${status}.`);
    calls.clSetUserEventStatus(this.handle, status);
    this.status = status;
  }
}

/** Who waits for a list: the blocked script ("now"), a callback ("later"), or only a command ("queue"). */
export type Waiter = "now" | "later" | "queue";

/** The events of a wait list, which must all be of `context`, or of any one context if that is null. */
export function toWaitList(list: unknown[], context: Owner | null, waiter: Waiter): Event[] {
  const invalid = "INVALID_EVENT_WAIT_LIST";
  const events = list.map((value, index) => unwrap(Event, value, `eventWaitList[${index}]`, invalid));
  events.forEach((event, index) => {
    const what = `eventWaitList[${index}]`;
    if (!event.context) fail(invalid, `${what} has not been passed to an enqueue call yet.`);
    if (event.context !== (context ?? events[0]?.context)) fail("INVALID_CONTEXT", `${what} is of another context.`);
    if (!(event instanceof UserEvent) || waiter === "queue") return;
    if (event.status < 0) fail("EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", `${what} has the status ${event.status}.`);
    if (waiter === "now") fail(invalid, `${what} is a user event, which a blocking call cannot wait for.`);
  });
  return events;
}

/** The event that a command is to populate. */
export function toEmptyEvent(value: unknown): Event {
  const event = unwrap(Event, value, "event", "INVALID_EVENT");
  if (event.context) fail("INVALID_EVENT", "event has been used before. Pass a new WebCLEvent().");
  return event;
}
