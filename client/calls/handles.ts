/**
 * The objects that stand for OpenCL's. Each holds its parents, so a query gives back the very object that went in.
 * The host's object is released with the last `clRelease...`, or when the handle is collected.
 */

import { FailedReads } from "./failed-reads.ts";
import type { HostRef } from "./host-ref.ts";
import { KernelArguments } from "./kernel-arguments.ts";
import type { Layout } from "./layout.ts";
import type { ImageFormat, KernelParameter } from "./values.ts";

export abstract class Handle {
  abstract readonly [Symbol.toStringTag]: string;
  /** @internal Answers to queries that never change, by name. */
  readonly facts = new Map<number, unknown>();
  /** @internal The handle itself, even if it was reached through a Proxy of the page's, as a framework makes. */
  readonly unwrapped: () => this = () => this;
  private held: HostRef | undefined;

  /** @internal */
  constructor(ref?: HostRef) {
    this.ref = ref;
  }

  /** @internal The hold on the host's object, which only an event can lack or replace. */
  get ref(): HostRef | undefined {
    return this.held;
  }

  /** @internal */
  set ref(ref: HostRef | undefined) {
    this.held = ref;
    ref?.releaseWith(this.unwrapped());
  }

  /** @internal */
  get id(): number {
    return this.held?.id ?? 0;
  }

  /** @internal */
  toJSON(): number {
    return this.id;
  }

  /** @internal */
  know(facts: Record<number, unknown>): this {
    for (const [name, value] of Object.entries(facts)) this.facts.set(Number(name), value);
    return this;
  }
}

export class CLPlatform extends Handle {
  readonly [Symbol.toStringTag] = "CLPlatform";
  /** @internal */
  readonly devices: CLDevice[] = [];
  /** @internal The user's setting that gives the CPU to a page that asks only for a GPU. */
  cpuAsGpu = false;
}

export class CLDevice extends Handle {
  readonly [Symbol.toStringTag] = "CLDevice";
}

export class CLContext extends Handle {
  readonly [Symbol.toStringTag] = "CLContext";
}

abstract class InContext extends Handle {
  /** @internal */
  constructor(
    ref: HostRef,
    /** @internal */
    readonly context: CLContext,
  ) {
    super(ref);
  }
}

export class CLCommandQueue extends InContext {
  readonly [Symbol.toStringTag] = "CLCommandQueue";
  /** @internal */
  readonly failedReads = new FailedReads();
  /** @internal The number of the last call that made this queue wait for events, or for its own earlier commands. */
  lastDependency = 0;
  /** @internal The non-blocking reads that can land only in the event loop, and that no awaited wait covers yet. */
  readonly readsAwaitingEventLoop = new Set<object>();
}

export class CLSampler extends InContext {
  readonly [Symbol.toStringTag] = "CLSampler";
}

/** @internal */
export interface ImageFacts {
  type: number;
  format: ImageFormat;
  pixelSize: number;
}

export class CLMem extends InContext {
  readonly [Symbol.toStringTag] = "CLMem";
  /** @internal */
  size = 0;
  /** @internal */
  flags = 0;
  /** @internal */
  parent: CLMem | null = null;
  /** @internal */
  image: ImageFacts | null = null;
  /**
   * @internal Memory that is never touched. Its size makes the garbage collector run sooner when the page drops large
   * buffers.
   */
  ballast: ArrayBuffer | undefined;
  /** @internal What unmapping each mapped copy has to write back. */
  readonly mappings = new Map<ArrayBufferLike, Mapping>();
}

/** @internal */
export interface Mapping {
  flags: number;
  origin: number[];
  region: number[];
  layout: Layout;
}

export class CLProgram extends InContext {
  readonly [Symbol.toStringTag] = "CLProgram";
  /** @internal The source and the headers by file name, to quote in diagnostics. */
  texts = new Map<string, string>();
  /** @internal The kernels of the last build that the page has created, by name. Each build starts a new map. */
  families = new Map<string, KernelFamily>();
}

/** @internal */
export interface KernelDescription {
  name: string;
  parameters: KernelParameter[];
  maxWorkGroupSize: number;
  requiredGroup: number[];
}

/** @internal What the kernels of one name and one build share. Libraries create such a kernel anew for each launch. */
export interface KernelFamily {
  /** The id of the family's first kernel. */
  id: number;
  description: KernelDescription;
  /** The answers of `clGetKernelWorkGroupInfo`, by device and name. */
  workGroupFacts: Map<string, unknown>;
}

export class CLKernel extends InContext {
  readonly [Symbol.toStringTag] = "CLKernel";
  /** @internal */
  readonly arguments: KernelArguments;
  /** @internal */
  readonly description: KernelDescription;

  /** @internal */
  constructor(
    ref: HostRef,
    /** @internal */
    readonly program: CLProgram,
    /** @internal */
    readonly family: KernelFamily,
  ) {
    super(ref, program.context);
    this.description = family.description;
    this.arguments = new KernelArguments(ref, this.description.parameters.length);
  }
}

export class CLEvent extends Handle {
  readonly [Symbol.toStringTag] = "CLEvent";
  /** @internal */
  context: CLContext | undefined;
  /** @internal Null for a user event. */
  queue: CLCommandQueue | null = null;
  /** @internal */
  commandType = 0;
  /** @internal Queued, submitted, started and ended, once they have been asked for. */
  times: number[] | undefined;
}
