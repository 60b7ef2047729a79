/** Contexts, reference counts and destructors. */
import type { Notify } from "../arguments.ts";
import { C, fail } from "../failure.ts";
import { Order } from "../frame.ts";
import { copyToHeap, encode } from "../heap.ts";
import { schedule } from "../jobs.ts";
import { adopt, type Entry, entryOf, type Given, KINDS, type Kind } from "../objects.ts";
import { ask, run, type Steps } from "../steps.ts";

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
    // The specification has this flush. A lost session is for the next call to report.
    try {
      yield* run("clFlush", queue);
    } finally {
      entry.release();
    }
  },
  clCreateContext: contextCreator("clCreateContext"),
  clCreateContextFromType: contextCreator("clCreateContextFromType"),
  clSetContextDestructorCallback: destructorSetter("context"),
  clSetMemObjectDestructorCallback: destructorSetter("mem"),
};
