/** The page's hold on one of the host's objects. It outlives its handle, so that garbage collection can release it. */
import type { CLError } from "../session/errors.ts";
import type { Session } from "../session/session.ts";

const collected = new FinalizationRegistry<HostRef>((ref) => ref.release());

export class HostRef {
  /** The page's own references, as `clRetain...` and `clRelease...` count them. */
  references = 1;
  released = false;
  /** False while the host has not been asked whether it could create the object. */
  confirmed = true;
  /** The page has released the object, and a query has since handed it back from a child that keeps it alive. */
  regained = false;
  /** Of a user event: the status that the page has given it. */
  userStatus: number | undefined;
  /** Of a read's event: why its bytes did not reach the page's array. */
  failure: CLError | undefined;
  onRelease: (() => void)[] | undefined;
  private children = 0;

  /** As in C, an object keeps its `parents` alive. */
  constructor(
    readonly session: Session,
    readonly id: number,
    private readonly parents: readonly (HostRef | undefined)[] = [],
  ) {
    for (const parent of parents) if (parent) parent.children++;
  }

  get usable(): boolean {
    return !this.released && (this.references > 0 || this.regained);
  }

  /** Arranges for the host's object to be released when `handle` is garbage collected. */
  releaseWith(handle: object): void {
    if (this.id > 0 && !this.released) collected.register(handle, this, this);
  }

  /** Drops one of the page's references. */
  drop(): void {
    if (--this.references > 0) return;
    this.regained = false;
    if (this.children === 0) this.release();
  }

  /**
   * Releases the object now, whatever still refers to it. `exists` is false if the host was never told to create it.
   */
  release(exists = true): void {
    if (this.released) return;
    this.released = true;
    this.references = 0;
    // The registry is cleaned only from the event loop, to which a C program may never return.
    collected.unregister(this);
    if (exists) this.session.post(["release", this.id]);
    for (const callback of this.onRelease?.reverse() ?? []) callback();
    for (const parent of this.parents) {
      if (parent && --parent.children === 0 && parent.references === 0) parent.release();
    }
  }
}
