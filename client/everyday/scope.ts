/** What the objects of one `Gpu` share. */
import type { Client } from "../calls/client.ts";
import type { DeviceDescription } from "../calls/descriptions.ts";
import type { AsyncCalls, BlockingCalls } from "../calls/generated/calls.ts";
import type { CLCommandQueue, CLContext, CLEvent, Handle } from "../calls/handles.ts";
import { fail, markTold, show } from "../session/errors.ts";
import { CL_INVALID_VALUE } from "../wire/generated/constants.ts";
import type { Order } from "./order.ts";
import type { Releasable, WaitOptions } from "./types.ts";

export interface Scope {
  client: Client;
  device: DeviceDescription;
  context: CLContext;
  queue: CLCommandQueue;
  /** Calls that queue their work and return without waiting. Only their signatures are those of the blocking calls. */
  post: BlockingCalls;
  wait: AsyncCalls;
  /** The commands of `post` and `wait` keep to this order. */
  order: Order;
  /** Everything made in this scope, so that disposing of the `Gpu` frees it. */
  owned: WeakBag<Handle>;
  /** The bytes that the start of a sub-buffer must be a multiple of. */
  alignment: number;
  /** The launches so far of each `gpu.profile` that is running. */
  profiles: Set<[kernel: string, event: CLEvent][]>;
}

/** A set that does not keep its members alive. */
export class WeakBag<Member extends object> {
  private readonly members = new Set<WeakRef<Member>>();
  private readonly forget = new FinalizationRegistry<WeakRef<Member>>((ref) => this.members.delete(ref));

  add<Added extends Member>(member: Added): Added {
    const ref = new WeakRef(member);
    this.members.add(ref);
    this.forget.register(member, ref);
    return member;
  }

  *[Symbol.iterator](): Iterator<Member> {
    for (const ref of this.members) {
      const member = ref.deref();
      if (member) yield member;
    }
  }
}

/** Its methods work on the object itself even when they are called through a Proxy, as Vue's `reactive()` does. */
export abstract class Resource implements Releasable {
  /** The object itself, for where one is an argument. */
  declare readonly unwrapped: () => this;

  constructor() {
    const define = (name: string, value: unknown): unknown =>
      Object.defineProperty(this, name, { value, writable: true, configurable: true });
    define("unwrapped", () => this);
    for (let owner = new.target.prototype; owner !== Resource.prototype; owner = Object.getPrototypeOf(owner)) {
      for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
        if (typeof value === "function" && name !== "constructor" && !Object.hasOwn(this, name))
          define(name, value.bind(this));
      }
    }
  }

  abstract dispose(): void;

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Unlike `clRelease...`, this may be done twice, or after the session has ended. */
export function free(handle: Handle): void {
  handle.ref?.release();
}

/** A misspelt or misplaced option would otherwise be ignored, and give a wrong result without a word. */
export function requireOptions(options: unknown, known: readonly string[]): void {
  const refuse = (given: string): never =>
    fail(CL_INVALID_VALUE, `the options are { ${known.join(", ")} }, not ${given}`);
  if (typeof options !== "object" || options === null) refuse(show(options));
  for (const name of Object.keys(options as object)) if (!known.includes(name)) refuse(`{ ${name} }`);
}

/**
 * Runs `work` unless the signal has been aborted, and rejects as soon as it is. `known` names the other options. Every
 * wait goes through this function, which marks a failure as told to the page, unless the wait was aborted first.
 */
export async function abortable<Value>(
  options: WaitOptions = {},
  known: readonly string[],
  work: () => Promise<Value>,
): Promise<Value> {
  requireOptions(options, [...known, "signal"]);
  const { signal } = options;
  const tell = (error: unknown): never => {
    throw signal?.aborted ? error : markTold(error);
  };
  if (!signal) return await work().catch(tell);
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort, { once: true });
    work()
      .catch(tell)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}
