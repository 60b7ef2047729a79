/**
 * A result that the host has yet to give. Unlike a Promise it runs its continuations as soon as it settles, so one
 * handler serves a call that blocks and its twin that does not.
 */

export type Result<Value> = Value | Pending<Value>;

type Settled<Value> = { ok: true; value: Value } | { ok: false; error: unknown };

export class Pending<Value> {
  settled: Settled<Value> | undefined;
  private listeners: ((settled: Settled<Value>) => void)[] = [];

  resolve(value: Result<Value>): void {
    if (value instanceof Pending) value.listen((settled) => this.settle(settled));
    else this.settle({ ok: true, value });
  }

  reject(error: unknown): void {
    this.settle({ ok: false, error });
  }

  listen(listener: (settled: Settled<Value>) => void): void {
    if (this.settled) listener(this.settled);
    else this.listeners.push(listener);
  }

  promise(): Promise<Value> {
    return new Promise((resolve, reject) => this.listen((it) => (it.ok ? resolve(it.value) : reject(it.error))));
  }

  private settle(settled: Settled<Value>): void {
    if (this.settled) return;
    this.settled = settled;
    for (const listener of this.listeners.splice(0)) listener(settled);
  }
}

function rethrow(error: unknown): never {
  throw error;
}

/** Continues now if `result` is a value, and otherwise when it settles. */
export function after<Value, Next>(
  result: Result<Value>,
  onValue: (value: Value) => Result<Next>,
  onError: (error: unknown) => Result<Next> = rethrow,
): Result<Next> {
  if (!(result instanceof Pending)) return onValue(result);
  const next = new Pending<Next>();
  result.listen((settled) => {
    try {
      next.resolve(settled.ok ? onValue(settled.value) : onError(settled.error));
    } catch (error) {
      next.reject(error);
    }
  });
  return next;
}

/** Runs `undo` if `result` fails. */
export function orUndo<Value>(result: Result<Value>, undo: () => void): Result<Value> {
  if (result instanceof Pending) result.listen(({ ok }) => ok || undo());
  return result;
}

export function toPromise<Value>(result: Result<Value>): Promise<Value> {
  return result instanceof Pending ? result.promise() : Promise.resolve(result);
}

/** Succeeds when each of `results` has, and fails with the first that fails. */
export function all(results: readonly Pending<void>[]): Pending<void> {
  const done = new Pending<void>();
  let missing = results.length;
  if (missing === 0) done.resolve();
  for (const result of results) {
    result.listen((settled) => (settled.ok ? --missing === 0 && done.resolve() : done.reject(settled.error)));
  }
  return done;
}

/** Succeeds when each of `results` has settled, in either way. */
export function whenSettled(results: readonly Pending<void>[]): Pending<void> {
  const done = new Pending<void>();
  let missing = results.length;
  if (missing === 0) done.resolve();
  for (const result of results) result.listen(() => --missing === 0 && done.resolve());
  return done;
}
