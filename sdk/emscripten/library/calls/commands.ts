/** What goes with every command: its place in its queue's backlog, and the mirrors of the memory that it uses. */
import type { MemoryAddress } from "../../../core/index.ts";
import { Backlog, backlogs, Commands, commandOfEvent, unsetUserEvents } from "../backlog.ts";
import { C } from "../failure.ts";
import type { ArgumentType } from "../generated/tables.ts";
import * as mirrors from "../mirrors/index.ts";
import { type Entry, entryOf, findEntry, type Given } from "../objects.ts";
import { ask, type Steps } from "../steps.ts";
import { type Use, usesOfKernel } from "./kernels.ts";
import { hostPointerOf } from "./memory.ts";

const users = new WeakMap<Entry, Commands>();

/** The queues that may still have a command on this object or on a view of it. */
export const backlogsUsing = (mem: Entry): Backlog[] => users.get(mem)?.unfinished() ?? [];

function noteUser(mem: Entry, backlog: Backlog, command: number): void {
  const commands = users.get(mem) ?? new Commands();
  users.set(mem, commands);
  commands.add(backlog, command);
  for (const parent of mem.parents) if (parent.kind === "mem") noteUser(parent, backlog, command);
}

function* addBacklog(queue: Entry): Steps<Backlog> {
  const properties = yield* ask<number>("clGetCommandQueueInfo", queue.handle, C.CL_QUEUE_PROPERTIES);
  const isInOrder = !(properties & C.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  // Another thread may have made the queue's backlog meanwhile.
  const backlog = backlogs.get(queue) ?? new Backlog(queue, isInOrder);
  backlogs.set(queue, backlog);
  queue.onEnd = () => backlog.noteFinished(backlog.queued);
  return backlog;
}

/**
 * Returns a function that queues the command of this name, given its arguments and the generator that makes the call.
 */
export function commandRunner(name: string, types: readonly ArgumentType[]) {
  const runsKernel = types[1] === "kernel";
  const [isRead, isMap] = [name.startsWith("clEnqueueRead"), name.startsWith("clEnqueueMap")];
  const memsAt = name.includes("Unmap") ? [] : [1, 2].filter((at) => types[at] === "mem");
  const writtenAt = /Write|Fill|Copy/.test(name) ? memsAt.at(-1) : undefined;
  const dataAt = types.findIndex((type) => type === "transferData" || type === "constData");
  const [blockingAt, eventAt] = [types.indexOf("bool"), types.indexOf("newEvent")];

  const usesIn = (values: unknown[]): Use[] =>
    memsAt.flatMap((at) => {
      const mem = findEntry("mem", values[at] as Given);
      return mem ? { mem, writes: at === writtenAt } : [];
    });

  /** A transfer to or from a mirror's array is one more direct access, so it must happen at a known time. */
  function* prepareTransfer(values: unknown[], mem: Entry): Steps {
    const address = isMap ? hostPointerOf(mem) : ((values[dataAt] as MemoryAddress | null)?.offset ?? 0);
    const meetsMirror = isMap ? mirrors.hasActiveMirror(mem) : yield* mirrors.settleRange(address, address + 1);
    if (!meetsMirror || values[blockingAt] || !(isRead || isMap)) return;
    if (unsetUserEvents.size === 0) values[blockingAt] = true;
    else mirrors.abandonMirror(mem, address);
  }

  return function* (values: unknown[], call: () => Steps<unknown> | undefined): Steps<unknown> {
    const queue = entryOf("queue", values[0] as Given);
    const backlog = backlogs.get(queue) ?? (yield* addBacklog(queue));
    const uses = runsKernel ? usesOfKernel(values[1] as Given) : usesIn(values);
    for (const { mem, writes } of uses)
      if (mirrors.isMirrored(mem)) yield* mirrors.beforeCommand(mem, writes, runsKernel);
    if (blockingAt >= 0 && uses[0]) yield* prepareTransfer(values, uses[0].mem);
    // Other threads may queue commands during the call, and only those that were there before it are surely ahead.
    const ahead = backlog.queued;
    const steps = call();
    const result = steps && (yield* steps);
    const command = ++backlog.queued;
    const reached = command === ahead + 1 ? command : ahead;
    for (const { mem, writes } of uses) {
      noteUser(mem, backlog, command);
      if (writes && mirrors.isMirrored(mem)) mirrors.noteWriter(mem, backlog, command);
    }
    if (values[eventAt]) commandOfEvent.set(values[eventAt] as object, { backlog, command: reached });
    if (!values[blockingAt]) return result;
    // A blocking write returns early, but what comes after it on any queue waits for it.
    if (isRead || isMap) backlog.noteComplete(reached);
    yield* mirrors.catchUp();
    return result;
  };
}
