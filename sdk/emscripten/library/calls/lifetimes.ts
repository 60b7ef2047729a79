/** Contexts, reference counts and destructors. */
import type { CLEvent } from "../../../core/index.ts";
import type { Notify } from "../arguments.ts";
import { type Backlog, backlogs, commandOfEvent, unsetUserEvents } from "../backlog.ts";
import { C, fail } from "../failure.ts";
import { Order } from "../frame.ts";
import { copyToHeap, encode } from "../heap.ts";
import { schedule } from "../jobs.ts";
import { anyIsStale, catchUp, hasStaleMirror } from "../mirrors/index.ts";
import { adopt, type Entry, entryOf, type Given, KINDS, type Kind } from "../objects.ts";
import { ask, run, type Steps } from "../steps.ts";
import { backlogsUsing } from "./commands.ts";
import { watch } from "./events.ts";

let hasDestructors = false;

/** Keeps `entry` alive until the commands now in the backlog have ended. It waits for them, unless that may deadlock. */
function* outlast(entry: Entry, backlog: Backlog): Steps {
  const { queue, queued } = backlog;
  if (unsetUserEvents.size === 0) {
    yield* run("clFinish", queue.handle);
    backlog.noteFinished(queued);
    return;
  }
  const handle = yield* ask<CLEvent>("createEvent");
  yield* run("clEnqueueMarkerWithWaitList", queue.handle, null, handle);
  commandOfEvent.set(handle, { backlog, command: queued });
  const marker = adopt("event", handle, entry.handle);
  try {
    yield* watch(handle, C.CL_COMPLETE, () => ({ after: () => backlog.noteFinished(queued) }));
  } finally {
    marker.release();
  }
}

/** Whether the end of this object, or of a buffer that only it keeps alive, has an effect on the program's memory. */
function endMatters(mem: Entry): boolean {
  const ending = mem.parents.filter(({ kind, references }) => kind === "mem" && references === 0);
  return mem.destructors !== undefined || hasStaleMirror(mem) || ending.some(endMatters);
}

function counting(kind: Kind): [string, (given: Given) => void][] {
  const release = KINDS[kind][1];
  if (!release) return [];
  return [
    [release.replace("Release", "Retain"), (given) => entryOf(kind, given).retain()],
    [release, (given) => entryOf(kind, given).release()],
  ];
}

function destructorSetter(kind: Kind): (given: Given, notify: Notify | null) => void {
  return (given, notify) => {
    const entry = entryOf(kind, given);
    if (!notify) fail(C.CL_INVALID_VALUE, "the callback is null");
    hasDestructors ||= kind === "mem";
    entry.destructors ??= [];
    entry.destructors.push([Order.notify, notify.address, entry.pointer, notify.userData]);
  };
}

function contextCreator(call: "clCreateContext" | "clCreateContextFromType") {
  return function* (properties: Given[] | null, devices: Given[] | number, notify: Notify | null): Steps<Entry> {
    const report = (message: string): void => {
      if (notify)
        schedule({
          job: () => [Order.notifyError, notify.address, copyToHeap(encode(`${message}\0`)), notify.userData],
        });
    };
    const context = yield* ask<object>(call, properties, devices, notify && report);
    return adopt("context", context, ...(Array.isArray(devices) ? devices : []));
  };
}

export const lifetimeHandlers = {
  ...Object.fromEntries((Object.keys(KINDS) as Kind[]).flatMap(counting)),
  *clReleaseCommandQueue(queue: Given): Steps {
    const entry = entryOf("queue", queue);
    const backlog = backlogs.get(entry);
    const isBusy = backlog !== undefined && backlog.finished < backlog.queued;
    try {
      // The specification has this flush.
      yield* run("clFlush", queue);
      // Without the queue, nothing could tell when its commands have ended.
      if (entry.references === 1 && isBusy && (hasDestructors || anyIsStale())) yield* outlast(entry, backlog);
    } finally {
      entry.release();
    }
  },
  *clReleaseMemObject(mem: Given): Steps {
    const entry = entryOf("mem", mem);
    try {
      if (entry.references !== 1 || !endMatters(entry)) return;
      for (const backlog of backlogsUsing(entry)) yield* outlast(entry, backlog);
      yield* catchUp();
    } finally {
      entry.release();
    }
  },
  clCreateContext: contextCreator("clCreateContext"),
  clCreateContextFromType: contextCreator("clCreateContextFromType"),
  clSetContextDestructorCallback: destructorSetter("context"),
  clSetMemObjectDestructorCallback: destructorSetter("mem"),
};
