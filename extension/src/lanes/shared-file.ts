/** Makes and removes the shared file. Only a Worker can open it. */
import { FILE_SIZE, Rings } from "../wire/rings.ts";
import { FileStore, type SyncFile } from "../wire/stores.ts";

const OURS = /^pagecl-[0-9a-f]{32}$/;
const nameOf = (nonce: string): string => `pagecl-${nonce}`;

export interface SharedFile {
  rings: Rings;
  remove(): Promise<void>;
}

/** Why there can be no shared file here, or "" if there may be. */
export function obstacle(lane: "auto" | "port"): string {
  if (lane === "port") return "PageCL's settings force the port";
  return isSecureContext ? "" : "the page is not a secure context; serve it over https";
}

/** Removes the files of sessions that have ended. The browser refuses to remove one that is open. */
export async function sweep(keep = ""): Promise<void> {
  try {
    const folder = await navigator.storage.getDirectory();
    const names = (await Array.fromAsync(folder.keys())).filter((name) => OURS.test(name) && name !== nameOf(keep));
    await Promise.allSettled(names.map((name) => folder.removeEntry(name)));
  } catch {
    // A page without storage has nothing to sweep.
  }
}

async function openExclusively(folder: FileSystemDirectoryHandle, name: string): Promise<SyncFile> {
  for (let triesLeft = 5; ; triesLeft--) {
    try {
      const entry = await folder.getFileHandle(name, { create: true });
      return await (entry as typeof entry & { createSyncAccessHandle(): Promise<SyncFile> }).createSyncAccessHandle();
    } catch (error) {
      // Another tab's sweep can come between the two steps.
      if (triesLeft === 0) throw error;
    }
  }
}

/** Rejects with the reason as its message. */
export async function createSharedFile(nonce: string): Promise<SharedFile> {
  const swept = sweep(nonce);
  let remove = async (): Promise<void> => {};
  try {
    const folder = await navigator.storage.getDirectory();
    const file = await openExclusively(folder, nameOf(nonce));
    remove = async () => {
      file.close();
      await folder.removeEntry(nameOf(nonce)).catch(() => {});
    };
    // Leftovers may be what fills the quota.
    await swept;
    file.truncate(FILE_SIZE);
    file.write(new TextEncoder().encode(nonce), { at: 0 });
    const store = new FileStore(file);
    new Rings(store, "host").publish();
    const rings = new Rings(store, "page");
    rings.publish();
    return { rings, remove };
  } catch (error) {
    await remove();
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new Error(
      full ? "the site's storage quota is full" : `the page has no file storage, as in a private window (${error})`,
    );
  }
}
