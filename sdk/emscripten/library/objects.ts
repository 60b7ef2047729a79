/**
 * The pointers that stand for `cl`'s objects. An object keeps its pointer for as long as the program holds it, or a child
 * or a callback does, so handles compare equal. The library holds one reference of `cl`'s to it for all that time.
 */
import type { BlockingCalls } from "../../core/index.ts";
import { C, fail } from "./failure.ts";
import type { Job } from "./frame.ts";
import { jobs } from "./jobs.ts";
import { runtime } from "./runtime.ts";

/** For each kind: the status for a pointer that is none, and the call that releases one. */
export const KINDS = {
  platform: [C.CL_INVALID_PLATFORM, undefined],
  device: [C.CL_INVALID_DEVICE, "clReleaseDevice"],
  context: [C.CL_INVALID_CONTEXT, "clReleaseContext"],
  queue: [C.CL_INVALID_COMMAND_QUEUE, "clReleaseCommandQueue"],
  mem: [C.CL_INVALID_MEM_OBJECT, "clReleaseMemObject"],
  sampler: [C.CL_INVALID_SAMPLER, "clReleaseSampler"],
  program: [C.CL_INVALID_PROGRAM, "clReleaseProgram"],
  kernel: [C.CL_INVALID_KERNEL, "clReleaseKernel"],
  event: [C.CL_INVALID_EVENT, "clReleaseEvent"],
} satisfies Record<string, [number, keyof BlockingCalls | undefined]>;

export type Kind = keyof typeof KINDS;

/** What a pointer decodes to: an object of `cl`, null, or the number itself, which `cl` refuses with the right code. */
export type Given = object | number | null;

const FIRST_POINTER = 0x10000;
const byPointer = new Map<number, Entry>();
const byHandle = new Map<Given, Entry>();
let lastPointer = FIRST_POINTER;

/** A pointer is not used again for a long time, so that a stale one is refused. */
function newPointer(): number {
  do lastPointer = lastPointer < 2 ** 32 - 8 ? lastPointer + 8 : FIRST_POINTER;
  while (byPointer.has(lastPointer));
  return lastPointer;
}

export class Entry {
  readonly pointer = newPointer();
  references = 1;
  /** The answers to queries that differ from `cl`'s, by name. */
  answers: Record<number, unknown> | undefined;
  /** The object's destructor callbacks. The last that was added runs first. */
  destructors: Job[] | undefined;
  onEnd: (() => void) | undefined;
  isImage = false;
  private holds = 0;

  /** Platforms and root devices are `permanent`. */
  constructor(
    readonly kind: Kind,
    readonly handle: object,
    readonly parents: Entry[],
    private readonly permanent = false,
  ) {
    byPointer.set(this.pointer, this);
    byHandle.set(handle, this);
    for (const parent of parents) parent.hold();
  }

  retain(): void {
    if (!this.permanent) this.references++;
  }

  release(): void {
    if (this.permanent) return;
    if (this.references === 0) fail(KINDS[this.kind][0], `the ${this.kind} has been released`);
    this.references--;
    this.endIfUnused();
  }

  /** Keeps the object alive without a reference that the program can see. */
  hold(): void {
    this.holds++;
  }

  letGo(): void {
    this.holds--;
    this.endIfUnused();
  }

  private endIfUnused(): void {
    if (this.references > 0 || this.holds > 0) return;
    byPointer.delete(this.pointer);
    byHandle.delete(this.handle);
    this.onEnd?.();
    releaseHandle(this.kind, this.handle);
    jobs.destructors.push(...(this.destructors?.reverse() ?? []));
    for (const parent of this.parents) parent.letGo();
  }
}

/** A release has no result to wait for, and fails only if the session is lost, which the next call reports. */
export function releaseHandle(kind: Kind, handle: object): void {
  const call = KINDS[kind][1];
  if (!call || !runtime.cl) return;
  try {
    // A thread that blocks would never get to settle a Promise, and one that serves others must not block.
    if (runtime.isMainProxied) runtime.cl.async[call](handle as never).catch(() => {});
    else runtime.cl[call](handle as never);
  } catch {}
}

export const givenFor = (pointer: number): Given => byPointer.get(pointer)?.handle ?? (pointer || null);

export function findEntry(kind: Kind, given: Given): Entry | undefined {
  const entry = byHandle.get(given);
  return entry?.kind === kind ? entry : undefined;
}

export function entryOf(kind: Kind, given: Given): Entry {
  return findEntry(kind, given) ?? fail(KINDS[kind][0], `the ${kind} is null, released or of another kind`);
}

/** A new object, which keeps `parents` alive. */
export function adopt(kind: Kind, handle: object, ...parents: unknown[]): Entry {
  return new Entry(
    kind,
    handle,
    parents.flatMap((parent) => byHandle.get(parent as Given) ?? []),
  );
}

/** The pointer of an object in an answer. An object without a pointer yet can only be a platform or a root device. */
export function pointerOf(kind: Kind, handle: object | null): number {
  return handle ? (byHandle.get(handle) ?? new Entry(kind, handle, [], true)).pointer : 0;
}
