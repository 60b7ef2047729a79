/**
 * Decides when a mirror is brought up to date. A CPU's driver computes in the program's own array, and many programs
 * count on that instead of mapping. So the device gets the program's writes before each command, and the program gets
 * the device's whenever it learns that a command has ended.
 *
 * That takes a pass over the array each time, and nothing can tell whether a program is about to read its array. So a
 * mirror rests only once the program has shown that it maps, and wakes if a sample of the array then shows a write.
 */
import { type Backlog, unsetUserEvents } from "../backlog.ts";
import { jobs } from "../jobs.ts";
import type { Entry } from "../objects.ts";
import { run, type Steps } from "../steps.ts";
import { DeviceCopy, type Shape } from "./device-copy.ts";
import { differences } from "./differences.ts";
import { Mirror } from "./mirror.ts";

const POLL_MS = 1;
/** In a program that maps, an input's mirror becomes inactive after this many commands have found it unchanged. */
const CALM_COMMANDS = 3;

/** What the program has been seen to do with one object and its views. */
interface Tracked {
  mirror: Mirror;
  /** The views that are mapped, once for each mapping. */
  mappings: { view: Entry; isForWriting: boolean }[];
  hasBeenMapped: boolean;
  isWrittenByDevice: boolean;
  isUsedDirectly: boolean;
  calmCommands: number;
  /** A command that uses the object may be waiting for a user event. */
  isHeld: boolean;
  /**
   * Bytes sampled from the array of an inactive mirror. They are kept while the whole array is known to be up to date.
   */
  sample: Uint8Array | undefined;
}

const all = new Map<Entry, Tracked>();
const program = { maps: false, writesDirectly: false };

function trackedOf(view: Entry): Tracked | undefined {
  const parent = view.parents.find(({ kind }) => kind === "mem");
  return parent ? trackedOf(parent) : all.get(view);
}

function activeMirrors(isWanted: (mirror: Mirror) => boolean): Mirror[] {
  const found: Mirror[] = [];
  for (const { mirror } of all.values()) if (mirror.isActive && isWanted(mirror)) found.push(mirror);
  return found;
}

const staleMirrors = (): Mirror[] => activeMirrors(({ isStale }) => isStale);

export const isMirrored = (view: Entry): boolean => all.size > 0 && trackedOf(view) !== undefined;
export const hasActiveMirror = (view: Entry): boolean => trackedOf(view)?.mirror.isActive ?? false;
export const hasStaleMirror = (mem: Entry): boolean => hasActiveMirror(mem) && all.get(mem)?.mirror.isStale === true;
export const anyIsStale = (): boolean => staleMirrors().length > 0;

/** Runs `steps` under a lock on callbacks and mirrors. A call that blocks the thread cannot wait for the lock. */
function* alone<Result>(steps: Steps<Result>): Steps<Result> {
  while (jobs.areHeld && !(yield { blocks: true })) yield { pause: POLL_MS };
  jobs.areHeld = true;
  try {
    return yield* steps;
  } finally {
    jobs.areHeld = false;
    if (jobs.callbacks.length + jobs.destructors.length > 0) jobs.announce();
  }
}

function* pullIfStale(mirror: Mirror): Steps {
  if (mirror.isActive && mirror.isStale) yield* mirror.pull();
}

/** The program has learned that a command has ended, and may now read the results from its arrays. */
export function* catchUp(): Steps {
  for (const mirror of staleMirrors()) yield* alone(pullIfStale(mirror));
}

/** Waits for the commands that write the object, unless a user event may hold them, and fetches what they wrote. */
function* settle(mirror: Mirror): Steps {
  for (const backlog of mirror.writers.unfinished()) {
    if (unsetUserEvents.size > 0) break;
    const { queued } = backlog;
    yield* run("clFinish", backlog.queue.handle);
    backlog.noteFinished(queued);
  }
  yield* alone(pullIfStale(mirror));
}

/** Settles the mirrors in a range of the program's memory, and says whether there is any. */
export function* settleRange(start: number, end: number, except?: Mirror): Steps<boolean> {
  const found = activeMirrors((one) => one !== except && one.shape.address < end && start < one.end);
  for (const mirror of found) if (mirror.isStale) yield* settle(mirror);
  return found.length > 0;
}

export function* startMirror(mem: Entry, shape: Shape): Steps {
  const device = yield* DeviceCopy.onCpu(mem);
  if (!device) return;
  const mirror = new Mirror(shape, device);
  const seen = { hasBeenMapped: false, isWrittenByDevice: false, isUsedDirectly: false, calmCommands: 0 };
  all.set(mem, { mirror, mappings: [], isHeld: false, sample: undefined, ...seen });
  mem.onEnd = () => {
    all.delete(mem);
    mirror.stop();
  };
}

function noteDirectWrite(tracked: Tracked): void {
  tracked.isUsedDirectly = true;
  program.writesDirectly = true;
}

function* push(tracked: Tracked): Steps {
  const { mirror } = tracked;
  // Once the device's copy is at rest, a few large writes can do the work of many exact ones.
  if (mirror.isStale && !mirror.hasChanged()) return;
  if (mirror.isStale) yield* settle(mirror);
  const hasChanged = yield* alone(mirror.push());
  if (hasChanged && tracked.mappings.length === 0) noteDirectWrite(tracked);
}

function* wakeIfNeeded(tracked: Tracked, sample: Uint8Array, writes: boolean): Steps {
  const { mirror, mappings } = tracked;
  if (mappings.length === 0 && !differences(mirror.sample(), sample, 0).next().done) noteDirectWrite(tracked);
  const isNeeded = tracked.hasBeenMapped ? tracked.isUsedDirectly : writes || program.writesDirectly;
  if (!isNeeded) return;
  tracked.sample = undefined;
  yield* alone(mirror.restart());
}

function restIfCalm(tracked: Tracked): void {
  const isInput = !tracked.isWrittenByDevice && !tracked.isUsedDirectly && tracked.mappings.length === 0;
  if (!isInput || !program.maps || program.writesDirectly || ++tracked.calmCommands <= CALM_COMMANDS) return;
  tracked.mirror.stop();
  tracked.sample = tracked.mirror.sample();
}

/** A kernel `runs` on the whole of a view, so it meets any mapping of that view. */
export function* beforeCommand(view: Entry, writes: boolean, runs: boolean): Steps {
  const tracked = trackedOf(view);
  if (!tracked) return;
  const { mirror, mappings, sample } = tracked;
  if (runs && mappings.some((one) => one.view === view && (writes || one.isForWriting))) noteDirectWrite(tracked);
  // Two objects may lie in one array.
  yield* settleRange(mirror.shape.address, mirror.end, mirror);
  tracked.isWrittenByDevice ||= writes;
  tracked.isHeld = unsetUserEvents.size > 0;
  if (mirror.isActive) {
    yield* push(tracked);
    restIfCalm(tracked);
  } else if (sample) yield* wakeIfNeeded(tracked, sample, writes);
}

export function noteWriter(view: Entry, backlog: Backlog, command: number): void {
  const tracked = trackedOf(view);
  if (!tracked) return;
  tracked.mirror.noteWriter(backlog, command);
  tracked.sample = undefined;
}

/** The commands that a user event lets go must see what the program has written since it queued them. */
export function* beforeUserEvent(): Steps {
  for (const tracked of [...all.values()]) {
    if (!tracked.isHeld) continue;
    tracked.isHeld = unsetUserEvents.size > 1;
    if (tracked.mirror.isActive) yield* push(tracked);
    else if (tracked.sample) yield* wakeIfNeeded(tracked, tracked.sample, false);
  }
}

/** A command will put the object's own bytes into its array at an unknown time, which would look like a write. */
export function abandonMirror(view: Entry, address: number): void {
  const mirror = trackedOf(view)?.mirror;
  if (mirror && address >= mirror.shape.address && address < mirror.end) mirror.stop();
}

/** The array has just received `landedBytes` of the object's. */
export function noteMapped(view: Entry, isForWriting: boolean, landedBytes: number): void {
  const tracked = trackedOf(view);
  if (!tracked) return;
  program.maps = true;
  tracked.hasBeenMapped = true;
  tracked.mappings.push({ view, isForWriting });
  if (tracked.mirror.isActive || landedBytes !== tracked.mirror.size) return;
  tracked.mirror.isStale = false;
  // The unmap takes the real sample, since the program may write until then.
  tracked.sample ??= new Uint8Array(0);
}

export function* beforeUnmap(view: Entry, isForWriting: boolean): Steps {
  const tracked = trackedOf(view);
  if (!tracked) return;
  const { mirror, mappings } = tracked;
  if (mirror.isActive && tracked.isUsedDirectly) {
    // The unmap writes the array to the device, so that must have the results of the commands ahead of it.
    if (isForWriting) yield* settle(mirror);
    yield* push(tracked);
  } else {
    const isUpToDate = mirror.isActive ? !mirror.isStale : tracked.sample !== undefined;
    mirror.stop();
    tracked.sample = isUpToDate ? mirror.sample() : undefined;
  }
  const at = mappings.findIndex((one) => one.view === view && one.isForWriting === isForWriting);
  if (at >= 0) mappings.splice(at, 1);
}
