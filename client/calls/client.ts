/** What all the calls of one `cl` share: the current session, what is known to work in it, and the page's listeners. */

import { CLError } from "../session/errors.ts";
import type { Connector } from "../session/link.ts";
import { after, type Pending, type Result } from "../session/pending.ts";
import type { Call } from "../session/request.ts";
import { type Asking, type Interlude, Session } from "../session/session.ts";
import { PAGECL_CANNOT_BLOCK } from "../wire/generated/constants.ts";
import type { Ready, Waiting } from "../wire/news.ts";
import type { DeviceDescription } from "./descriptions.ts";
import type { CLPlatform } from "./handles.ts";
import { type Key, Memo } from "./memo.ts";
import { Notices } from "./notices.ts";
import { PendingReads } from "./pending-reads.ts";
import { Borrowing } from "./transfer/borrowing.ts";

/** `posting` is the everyday API's: it waits for nothing, and failures surface at the next wait. */
export type Mode = "blocking" | "promise" | "posting";

export class Client {
  /** The latest session, which may be lost. */
  current: Session | undefined;
  /** How the running call waits. What continues after a reply counts as `promise`. */
  mode: Mode = "promise";
  /** Counts the page's calls. */
  callNumber = 0;
  lastError: CLError | null = null;
  described: { platforms: CLPlatform[]; devices: DeviceDescription[] } | undefined;
  /** The memo of the latest session. */
  memo!: Memo;
  readonly pendingReads = new PendingReads();
  readonly borrowing = new Borrowing();
  /** Writes that wait for a read whose bytes cannot land while the thread blocks. A blocking wait might never end. */
  writesAwaitingEventLoop = 0;
  /** A callback may be what sets the user event that a blocking call waits for, so it cannot wait for that call to end. */
  readonly callbacks: Interlude = {
    isDue: () => this.deferred.length > 0 && (this.current?.unsetUserEvents ?? 0) > 0,
    run: () => this.runDeferred(),
  };
  private readonly deferred: (() => void)[] = [];
  /** A thread that never yields would otherwise gather a microtask for each callback. */
  private awaitsMicrotask = false;

  constructor(
    readonly connect: Connector,
    readonly check: boolean,
    readonly target: EventTarget,
    private readonly memoizes = true,
  ) {}

  /** The live session, started if there is none. */
  get session(): Session {
    if (this.current && !this.current.lost) return this.current;
    const notices = new Notices((type, detail) => this.announce(type, detail));
    this.current = new Session(this.connect, this.check, {
      notice: (kind, bytes) => notices.take(kind, bytes),
      progress: (message) => this.announceProgress(message),
      lost: (error) => {
        this.described = undefined;
        this.announce("lost", error);
      },
    });
    this.memo = new Memo(this.current, this.memoizes);
    return this.current;
  }

  /** A handler that will make its caller wait says so before it sends anything, in case the caller cannot block. */
  willWait(asking: Asking = {}): Asking {
    const { session } = this;
    if (this.mode === "blocking" && this.writesAwaitingEventLoop > 0) this.refuseToBlock();
    if (this.mode === "blocking") session.requireCanBlock();
    return { ...asking, takeRoom: this.memo.roomTaker() };
  }

  refuseToBlock(): never {
    const detail =
      "a write needs the bytes of a read that was made with cl.async, which cannot arrive while the page blocks; await it first";
    throw new CLError(PAGECL_CANNOT_BLOCK, detail, { fatal: true });
  }

  /** Asks for a result that the caller waits for. */
  ask<Value>(call: Call, asking?: Asking): Pending<Value> {
    return this.session.ask(call, this.willWait(asking));
  }

  /** Whether a call can go without a round trip. */
  mayPost(key: Key | null, creates?: "object" | "memory"): boolean {
    return this.mode === "posting" || this.memo.knows(key, creates);
  }

  /** Remembers `key` once `result` has succeeded. */
  remember(result: Result<unknown>, key: Key | null): Result<void> {
    const { memo } = this;
    return after(result, () => memo.add(key));
  }

  attempt(call: Call, key: Key | null, creates?: "object" | "memory"): Result<void> {
    return this.mayPost(key, creates) ? this.session.post(call) : this.remember(this.ask(call), key);
  }

  /** Runs the page's code once no handler is on the stack. */
  defer(task: () => void): void {
    this.deferred.push(task);
    if (this.awaitsMicrotask) return;
    this.awaitsMicrotask = true;
    queueMicrotask(() => {
      this.awaitsMicrotask = false;
      this.runDeferred();
    });
  }

  runDeferred(): void {
    while (this.deferred.length > 0 && !this.current?.isBlocking) {
      try {
        this.deferred.shift()?.();
      } catch (error) {
        reportError(error);
      }
    }
  }

  /** Tells the page how the start of a session on another machine goes. */
  announceProgress(message: Waiting | Ready): void {
    const { machine, type } = message;
    if (machine) this.announce("machine", { machine, state: type === "ready" ? type : message.state });
  }

  private announce(type: string, detail: unknown): void {
    this.defer(() => this.target.dispatchEvent(new CustomEvent(type, { detail })));
  }
}
