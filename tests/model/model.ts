/**
 * What a program should do. Commands run in the order of their calls. One that is refused, that uses spoiled memory or
 * that is behind a failing user event does not run, and spoils its queue and what it would have written.
 */

export class Model {
  memories = new Map();
  queues = [0, 1, 2, 3].map(() => ({ spoiled: false, failedRead: false, behindUserEvent: false }));
  userEventFails = false;

  add(name, value) {
    this.memories.set(name, { value, spoiled: false });
  }

  /** Returns whether the command runs. `effect` gives the new value of `writes` from those of `writes` and `reads`. */
  command(queue, { refused = false, behindUserEvent = false, inherits = false, reads, writes, effect }) {
    const [target, source] = [this.memories.get(writes), this.memories.get(reads)];
    const runs = !refused && this.reaches(queue, behindUserEvent) && !inherits && !target?.spoiled && !source?.spoiled;
    if (runs && target) target.value = effect(target.value, source?.value);
    if (!runs && target) target.spoiled = true;
    if (!runs) this.queues[queue].spoiled = true;
    return runs;
  }

  /** A marker on `from`, and a barrier behind it on `to`. */
  order(from, to) {
    const runs = this.command(from, { inherits: this.queues[from].spoiled });
    this.command(to, { inherits: !runs, behindUserEvent: this.queues[from].behindUserEvent });
  }

  /** The bytes of a read, or null if it must fail. */
  read(queue, name, behindUserEvent) {
    const { value, spoiled } = this.memories.get(name);
    return this.reaches(queue, behindUserEvent) && !spoiled ? value : null;
  }

  waitFails(queue) {
    return !this.reaches(queue, false) || this.queues[queue].spoiled || this.queues[queue].failedRead;
  }

  get anySpoiled() {
    return [...this.queues, ...this.memories.values()].some(({ spoiled, failedRead }) => spoiled || failedRead);
  }

  setUserEvent() {
    for (const queue of this.queues) queue.behindUserEvent = false;
  }

  /** The page has been told of every failure. */
  goOn() {
    for (const object of [...this.queues, ...this.memories.values()])
      Object.assign(object, { spoiled: false, failedRead: false });
  }

  private reaches(queue, behindUserEvent) {
    this.queues[queue].behindUserEvent ||= behindUserEvent;
    return !(this.queues[queue].behindUserEvent && this.userEventFails);
  }
}
