/** How far each queue is known to have got, and which of its commands use a memory object. */
import type { Entry } from "./objects.ts";

/** A queue's commands are numbered from 1. */
export class Backlog {
  queued = 0;
  /** Every command up to this number has ended. */
  finished = 0;

  constructor(
    readonly queue: Entry,
    readonly isInOrder: boolean,
  ) {}

  noteFinished(command: number): void {
    this.finished = Math.max(this.finished, command);
  }

  /** On a queue that is out of order, one command's end says nothing of the earlier ones. */
  noteComplete(command: number): void {
    if (this.isInOrder) this.noteFinished(command);
  }
}

/** The last command of each queue that does something to one object. */
export class Commands {
  private readonly last = new Map<Backlog, number>();

  add(backlog: Backlog, command: number): void {
    if (!this.last.has(backlog)) this.forgetFinished();
    this.last.set(backlog, command);
  }

  /** The queues on which such a command may not have ended. */
  unfinished(): Backlog[] {
    this.forgetFinished();
    return [...this.last.keys()];
  }

  private forgetFinished(): void {
    for (const [backlog, command] of this.last) if (command <= backlog.finished) this.last.delete(backlog);
  }
}

export const backlogs = new WeakMap<Entry, Backlog>();
/** The command that each event stands for. */
export const commandOfEvent = new WeakMap<object, { backlog: Backlog; command: number }>();
/** While a user event is unset, a command may be waiting for it, so the library starts no wait of its own. */
export const unsetUserEvents = new Set<Entry>();

export function noteEventComplete(event: object): void {
  const known = commandOfEvent.get(event);
  known?.backlog.noteComplete(known.command);
}
