/**
 * The objects that stand for OpenCL's. Each holds its parents, so a query gives back the very object that went in.
 * The host's object is released with the last `clRelease...`, or when the handle is collected.
 */

import type { Session } from "../session/session.ts";
import type { DeviceDescription, ImageFormat, KernelParameter } from "./values.ts";

/** @internal The part of a handle that outlives it. */
export class Lease {
  references = 1;
  isUnsetUserEvent = false;
  onRelease: (() => void)[] | undefined;

  constructor(
    readonly session: Session,
    readonly id: number,
  ) {}

  release(): void {
    if (this.references === 0) return;
    this.references = 0;
    this.session.post(["release", this.id], this.isUnsetUserEvent ? -1 : 0);
    for (const callback of this.onRelease?.reverse() ?? []) callback();
  }
}

const collected = new FinalizationRegistry<{ lease?: Lease }>(({ lease }) => lease?.release());

export abstract class Handle {
  abstract readonly [Symbol.toStringTag]: string;
  /** @internal Answers to queries that never change, by name. */
  readonly facts = new Map<number, unknown>();
  /** @internal Only an event's lease is ever missing or replaced. */
  readonly slot: { lease?: Lease };

  /** @internal */
  constructor(lease?: Lease) {
    this.slot = { lease };
    if (!lease || lease.id > 0) collected.register(this, this.slot);
  }

  /** @internal */
  get id(): number {
    return this.slot.lease?.id ?? 0;
  }

  /** @internal A handle stands for its id in a call. */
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
  readonly devices: { description: DeviceDescription; typeBits: number }[] = [];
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
    lease: Lease,
    /** @internal */
    readonly context: CLContext,
  ) {
    super(lease);
  }
}

export class CLCommandQueue extends InContext {
  readonly [Symbol.toStringTag] = "CLCommandQueue";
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
  /** @internal Untouched memory that makes the collector feel the size of what this handle stands for. */
  ballast: ArrayBuffer | undefined;
  /** @internal What unmapping each mapped copy has to write back. */
  readonly mappings = new Map<ArrayBufferLike, Mapping>();
}

/** @internal */
export interface Mapping {
  flags: number;
  origin: number[];
  region: number[];
}

export class CLProgram extends InContext {
  readonly [Symbol.toStringTag] = "CLProgram";
  /** @internal The source and the headers by file name, to quote in diagnostics. */
  texts = new Map<string, string>();
}

/** @internal */
export interface KernelDescription {
  name: string;
  parameters: KernelParameter[];
  maxWorkGroupSize: number;
  requiredGroup: number[];
}

export class CLKernel extends InContext {
  readonly [Symbol.toStringTag] = "CLKernel";
  /** @internal Each argument's value if it is a number or a handle, else a token; undefined until it is set. */
  values: unknown[] = [];
  /** @internal The sizes of the local arguments, which a launch's validity depends on. */
  localSizes: number[] = [];

  /** @internal */
  constructor(
    lease: Lease,
    /** @internal */
    readonly program: CLProgram,
    /** @internal */
    readonly description: KernelDescription,
  ) {
    super(lease, program.context);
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
