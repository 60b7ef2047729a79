/** Events, callbacks, waits and sleeping. */
import type { CLEvent, Timers } from "../../../core/index.ts";
import type { Notify } from "../arguments.ts";
import { backlogs, noteEventComplete, unsetUserEvents } from "../backlog.ts";
import { C, fail, statusOf as reportFailure } from "../failure.ts";
import { Order } from "../frame.ts";
import type { EntryPoint } from "../generated/tables.ts";
import { writeInteger } from "../heap.ts";
import { type Callback, jobs, schedule } from "../jobs.ts";
import { anyIsStale, beforeUserEvent, catchUp } from "../mirrors/index.ts";
import { adopt, type Entry, entryOf, type Given, releaseHandle } from "../objects.ts";
import { runtime } from "../runtime.ts";
import { ask, run, type Steps } from "../steps.ts";

const POLL_MS = 1;
/** The events that are being watched, with an entry for each callback that has yet to run. */
const watches = new Set<{ event: Given }>();

const statusOf = (event: Given): Steps<number> => ask("clGetEventInfo", event, C.CL_EVENT_COMMAND_EXECUTION_STATUS);

/** Schedules the callback that `make` gives, once `event` has reached `status` or failed. */
export function* watch(event: Given, status: number, make: (reached: number) => Callback): Steps {
  const entry = entryOf("event", event);
  const mine = { event };
  const forget = (): void => {
    watches.delete(mine);
    entry.letGo();
  };
  const report = (_: unknown, reached: number): void => {
    if (reached === C.CL_COMPLETE) noteEventComplete(entry.handle);
    if (reached === C.CL_COMPLETE && anyIsStale()) schedule({ job: () => [Order.askToCatchUp] });
    const { job, after } = make(reached);
    const end = (): void => {
      after?.();
      forget();
    };
    schedule({ job, after: end });
  };
  entry.hold();
  watches.add(mine);
  try {
    yield* run("clSetEventCallback", event, status, report);
  } catch (error) {
    forget();
    throw error;
  }
  if (!runtime.isMainProxied || jobs.hasCallbackThread) return;
  jobs.hasCallbackThread = true;
  yield { job: [Order.startThread] };
}

/** A callback may read a command's results from the program's arrays. */
export function* catchUpForCallback(): Steps<number> {
  try {
    yield* catchUp();
  } catch (error) {
    reportFailure(error, "an event's callback");
  }
  return 0;
}

/** A blocking wait would never end behind a user event that a callback or another thread is to set. */
function* mustPoll(): Steps<boolean> {
  if (unsetUserEvents.size === 0 || !(runtime.hasThreads || watches.size > 0)) return false;
  return (yield { blocks: true }) as boolean;
}

function* pollWhileHeld(events: Given[]): Steps {
  for (const event of events)
    while ((yield* mustPoll()) && (yield* statusOf(event)) > C.CL_COMPLETE) yield { pause: POLL_MS };
}

/** Runs a command that may block. `command` queues it, with or without blocking, and with an event or none. */
export function* waitingFor<Result>(
  blocking: boolean,
  given: CLEvent | null,
  command: (blocking: boolean, event: CLEvent | null) => Steps<Result>,
): Steps<Result> {
  if (!blocking || !(yield* mustPoll())) return yield* command(blocking, given);
  const event = given ?? (yield* ask<CLEvent>("createEvent"));
  const result = yield* command(false, event);
  try {
    yield* pollWhileHeld([event]);
    yield* run("clWaitForEvents", [event]);
  } finally {
    if (!given) releaseHandle("event", event);
  }
  return result;
}

function transfer(call: EntryPoint): [EntryPoint, (...values: never[]) => Steps] {
  const handler = (queue: Given, mem: Given, blocking: boolean, ...rest: unknown[]): Steps =>
    waitingFor(blocking, rest.pop() as CLEvent | null, (blocks, event) =>
      run(call, queue, mem, blocks, ...rest, event),
    );
  return [call, handler];
}

/** A thread that blocks hears of events only while it asks the host something. */
export function* sleep(ms: number): Steps<number> {
  const end = performance.now() + ms;
  const blocks = yield { blocks: true };
  for (let left = ms; left > 0; left = end - performance.now()) {
    const [watched] = blocks ? watches : [];
    try {
      if (watched) yield* statusOf(watched.event);
    } catch {
      // The session is lost, and each callback has been told so.
    }
    yield { pause: watched || (blocks && runtime.hasThreads) ? Math.min(left, POLL_MS) : left };
  }
  return 0;
}

export function* serveCallbacks(): Steps<number> {
  for (;;) yield { pause: Number.POSITIVE_INFINITY };
}

function writeTime(address: number, nanoseconds: number): void {
  if (!address) fail(C.CL_INVALID_VALUE, "a pointer for the result is null");
  writeInteger(address, 8, nanoseconds);
}

const TRANSFERS = ["Buffer", "BufferRect", "Image"].flatMap((what) => [
  `clEnqueueRead${what}`,
  `clEnqueueWrite${what}`,
]);

export const eventHandlers = {
  ...Object.fromEntries((TRANSFERS as EntryPoint[]).map(transfer)),
  *clCreateUserEvent(context: Given): Steps<Entry> {
    const entry = adopt("event", yield* ask<object>("clCreateUserEvent", context), context);
    unsetUserEvents.add(entry);
    entry.onEnd = () => unsetUserEvents.delete(entry);
    return entry;
  },
  *clSetUserEventStatus(event: Given, status: number): Steps {
    const entry = entryOf("event", event);
    if (status === C.CL_COMPLETE) yield* beforeUserEvent();
    yield* run("clSetUserEventStatus", event, status);
    unsetUserEvents.delete(entry);
  },
  *clSetEventCallback(event: Given, status: number, notify: Notify | null): Steps {
    const { pointer } = entryOf("event", event);
    if (!notify) fail(C.CL_INVALID_VALUE, "the callback is null");
    yield* watch(event, status, (reached) => ({
      job: () => [
        Order.notifyEvent,
        notify.address,
        pointer,
        notify.userData,
        reached > C.PAGECL_SESSION_LOST ? reached : C.CL_OUT_OF_RESOURCES,
      ],
    }));
  },
  *clWaitForEvents(events: Given[]): Steps {
    yield* pollWhileHeld(events);
    yield* run("clWaitForEvents", events);
    for (const event of events) noteEventComplete(event as object);
    yield* catchUp();
  },
  *clFinish(queue: Given): Steps {
    const backlog = backlogs.get(entryOf("queue", queue));
    const queued = backlog?.queued ?? 0;
    if (yield* mustPoll()) {
      const marker = yield* ask<CLEvent>("createEvent");
      yield* run("clEnqueueMarkerWithWaitList", queue, null, marker);
      yield* pollWhileHeld([marker]);
      releaseHandle("event", marker);
    }
    yield* run("clFinish", queue);
    backlog?.noteFinished(queued);
    yield* catchUp();
  },
  *clEnqueueMarker(queue: Given, event: CLEvent | null): Steps {
    entryOf("queue", queue);
    yield* run("clEnqueueMarker", queue, event ?? fail(C.CL_INVALID_VALUE, "event is null"));
  },
  *clGetDeviceAndHostTimer(device: Given, deviceAddress: number, hostAddress: number): Steps {
    const timers = yield* ask<Timers>("clGetDeviceAndHostTimer", device);
    writeTime(deviceAddress, timers.device);
    writeTime(hostAddress, timers.host);
  },
  *clGetHostTimer(device: Given, address: number): Steps {
    writeTime(address, yield* ask<number>("clGetHostTimer", device));
  },
};
