/** What all faces of one `cl` share: the current session, what is known to work in it, and the page's listeners. */
import type { Connector } from "../lanes/link.ts";
import type { CLError } from "../session/errors.ts";
import type { Call } from "../session/outbox.ts";
import { after, type Result } from "../session/pending.ts";
import { Session } from "../session/session.ts";
import type { CLPlatform } from "./handles.ts";
import { Notices } from "./notices.ts";

/** `posting` is the everyday API's: it waits for nothing, and failures surface at the next wait. */
export type Mode = "blocking" | "promise" | "posting";

const MOST_SHAPES = 8192;

export class Client {
  /** The latest session, which may be lost. */
  current: Session | undefined;
  /** How the running call waits. */
  mode: Mode = "promise";
  lastError: CLError | null = null;
  platforms: CLPlatform[] | undefined;
  private readonly shapes = new Set<string>();
  private readonly deferred: (() => void)[] = [];

  constructor(
    readonly connect: Connector,
    readonly check: boolean,
    readonly target: EventTarget,
  ) {}

  /** The live session, started if there is none. */
  get session(): Session {
    if (this.current && !this.current.lost) return this.current;
    const notices = new Notices((type, detail) => this.announce(type, detail));
    this.current = new Session(this.connect, this.check, {
      notice: (kind, bytes) => notices.take(kind, bytes),
      lost: (error) => {
        this.platforms = undefined;
        this.shapes.clear();
        this.announce("lost", error);
      },
    });
    return this.current;
  }

  /**
   * Whether a call can go without a round trip. Only the host validates. A `shape` names all that its verdict depends
   * on, so a call is as good as the last one of that shape; null means that the host must be asked.
   */
  isProven(shape: string | null): boolean {
    return this.mode === "posting" || (shape !== null && this.shapes.has(shape));
  }

  /** Remembers `shape` once `result` has succeeded. */
  prove(result: Result<unknown>, shape: string | null): Result<void> {
    return after(result, () => {
      if (this.shapes.size >= MOST_SHAPES) this.shapes.clear();
      if (shape !== null) this.shapes.add(shape);
    });
  }

  attempt(call: Call, shape: string | null): Result<void> {
    return this.isProven(shape) ? this.session.post(call) : this.prove(this.session.ask(call), shape);
  }

  /** Runs the page's code once no call of ours is on the stack. */
  defer(task: () => void): void {
    if (this.deferred.push(task) === 1) queueMicrotask(() => this.runDeferred());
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

  private announce(type: string, detail: unknown): void {
    this.defer(() => this.target.dispatchEvent(new CustomEvent(type, { detail })));
  }
}
