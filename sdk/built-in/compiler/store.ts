/** Keeps the compiler's files and compiled programs in the site's own storage. Without that, they last for the session. */
import * as idb from "idb-keyval";

/** When more programs than this are kept, they are all dropped. */
const MOST_PROGRAMS = 2000;

export interface Shelf<Value> {
  get(key: string): Promise<Value | undefined>;
  set(key: string, value: Value): Promise<void>;
}

/** What another `version` of the compiler has left is dropped. */
export async function openShelf<Value>(name: string, version: string): Promise<Shelf<Value>> {
  try {
    const store = idb.createStore(`pagecl-${name}`, name);
    const count = await store("readonly", (all) => idb.promisifyRequest(all.count()));
    if (count > MOST_PROGRAMS || (await idb.get("version", store)) !== version) await idb.clear(store);
    await idb.set("version", version, store);
    return {
      get: (key) => idb.get<Value>([version, key], store).catch(() => undefined),
      // A full disk costs only the time to fetch or compile again.
      set: (key, value) => idb.set([version, key], value, store).catch(() => {}),
    };
  } catch {
    const kept = new Map<string, Value>();
    return { get: async (key) => kept.get(key), set: async (key, value) => void kept.set(key, value) };
  }
}
