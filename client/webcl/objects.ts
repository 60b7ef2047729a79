/**
 * Each WebCL object exists three times: as a bare object for the page, which may put any property on it; as a `Wrapper`,
 * which has the methods and the state; and as a handle of the C-named calls. Any one of them keeps the other two alive.
 */
import { CLError } from "../session/errors.ts";
import { tagOf } from "./convert.ts";
import { fail } from "./runtime.ts";

export type Class<Instance> = abstract new (...values: never[]) => Instance;

const byPageObject = new WeakMap<object, Wrapper>();
const byHandle = new WeakMap<object, Wrapper>();

/** The prototype of the page's objects, for each class of wrapper. */
export const prototypes = new Map<unknown, object>();

export abstract class Wrapper<Handle extends object = object> {
  readonly pageObject: object;

  constructor(
    public handle: Handle,
    pageObject?: object,
  ) {
    this.pageObject = pageObject ?? Object.create(prototypes.get(new.target) ?? null);
    byPageObject.set(this.pageObject, this);
    byHandle.set(handle, this);
  }

  /** Throws if the object may no longer be used. `values` are the arguments of the call that uses it. */
  check(_values?: unknown[]): void {}

  protected replaceHandle(handle: Handle): void {
    this.handle = handle;
    byHandle.set(handle, this);
  }
}

export function wrapperOf<Found extends Wrapper>(type: Class<Found>, value: unknown): Found | undefined {
  const found = byPageObject.get(value as object);
  return found instanceof type ? found : undefined;
}

/** The wrapper of an argument, which must be a usable object of this class. */
export function unwrap<Found extends Wrapper>(type: Class<Found>, value: unknown, what: string, error: string): Found {
  const found = wrapperOf(type, value);
  if (!found) fail(error, `${what} must be a ${tagOf(prototypes.get(type))}, not ${tagOf(value)}.`);
  if (found instanceof Resource && found.released) fail(error, `${what} has been released.`);
  return found;
}

export function wrapperOfHandle<Found extends Wrapper>(handle: Found["handle"]): Found | undefined {
  return byHandle.get(handle) as Found | undefined;
}

/** What the page gets for a result: its own objects in place of handles and wrappers. */
export function toPage(result: unknown): unknown {
  if (Array.isArray(result)) return result.map(toPage);
  return (result instanceof Wrapper ? result : byHandle.get(result as object))?.pageObject ?? result;
}

/** What `releaseAll` reaches. The references are weak, so that what a page drops is still collected. */
const unreleased = new Set<WeakRef<Resource>>();
const collected = new FinalizationRegistry<WeakRef<Resource>>((reference) => unreleased.delete(reference));

export abstract class Resource<Handle extends object = object> extends Wrapper<Handle> {
  released = false;
  /** The name of the exception for using it after its release. */
  abstract readonly invalid: string;
  /**
   * When both this object and an argument have been released, the specification allows either exception. Khronos's
   * suite expects the argument's if that is of this class.
   */
  protected readonly namedFirst: Class<Resource> | null = null;
  private readonly reference: WeakRef<Resource> = new WeakRef(this);

  constructor(
    handle: Handle,
    public context: Resource | null,
    pageObject?: object,
  ) {
    super(handle, pageObject);
    unreleased.add(this.reference);
    collected.register(this, this.reference);
  }

  override check(values: unknown[] = []): void {
    if (!this.released) return;
    if (this.namedFirst) for (const value of values) wrapperOf(this.namedFirst, value)?.check();
    fail(this.invalid, `The ${tagOf(this.pageObject)} has been released.`);
  }

  release(): void {
    if (this.released) return;
    this.released = true;
    unreleased.delete(this.reference);
    try {
      this.free();
    } catch (error) {
      // A lost session has freed everything already, and a page's clean-up must still get to its end.
      if (!(error instanceof CLError && error.name.startsWith("PAGECL_"))) throw error;
    }
  }

  protected abstract free(): void;
}

/** Releases the chosen objects, the newest first. */
export function releaseWhere(chosen: (resource: Resource) => boolean): void {
  for (const reference of [...unreleased].reverse()) {
    const resource = reference.deref();
    if (resource && chosen(resource)) resource.release();
  }
}
