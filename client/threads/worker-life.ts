/** No event tells a page that its Worker has ended, so the page watches `terminate` and a lock that the Worker holds. */

/** The name of a Web Lock that the Worker holds for as long as it lives. */
export interface Alive {
  type: "alive";
  lock: string;
}

/** In the page. This also sees the end of a Worker that has yet to take its session. */
export function onTerminate(worker: Worker | MessagePort, listener: () => void): void {
  if (!("terminate" in worker)) return;
  const { terminate } = worker;
  worker.terminate = () => {
    listener();
    return terminate.call(worker);
  };
}

/** In the page. This also sees a Worker that closes itself, except on an insecure page, which has no locks. */
export function onUnlock({ lock }: Alive, listener: () => void): void {
  globalThis.navigator?.locks?.request(lock, listener).catch(() => {});
}

/** In the Worker. It holds the lock until `ended` settles. */
export function showLife(post: (message: Alive) => void, ended: Promise<unknown>): void {
  const lock = `pagecl-${Math.random()}`;
  const hold = (): Promise<unknown> => {
    post({ type: "alive", lock });
    return ended;
  };
  globalThis.navigator?.locks?.request(lock, hold).catch(() => {});
}
