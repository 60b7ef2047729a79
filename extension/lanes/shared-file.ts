/** Makes and removes the shared file and its stripes. Only a Worker can open them. */
import { FILE_SIZE, Rings } from "../../client/threads/rings.ts";
import { FileStore, type SyncFile } from "../../client/threads/stores.ts";

const OURS = /^pagecl-[0-9a-f]{32}(-\d+\.)?$/;
const nameOf = (marker: string): string => `pagecl-${marker}`;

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

/** Makes a file that starts with `marker`, by which the host finds it. Rejects with the reason as its message. */
export async function createMarkedFile<Made>(
  marker: string,
  size: number,
  prepare: (file: SyncFile) => Made,
  swept?: Promise<void>,
): Promise<Made & { remove(): Promise<void> }> {
  let remove = async (): Promise<void> => {};
  try {
    const folder = await navigator.storage.getDirectory();
    const file = await openExclusively(folder, nameOf(marker));
    remove = async () => {
      file.close();
      await folder.removeEntry(nameOf(marker)).catch(() => {});
    };
    // Leftovers may be what fills the quota.
    await swept;
    file.truncate(size);
    file.write(new TextEncoder().encode(marker), { at: 0 });
    return { ...prepare(file), remove };
  } catch (error) {
    await remove();
    const full = error instanceof DOMException && error.name === "QuotaExceededError";
    throw new Error(
      full ? "the site's storage quota is full" : `the page has no file storage, as in a private window (${error})`,
    );
  }
}

export function createSharedFile(nonce: string): Promise<SharedFile> {
  const prepare = (file: SyncFile): { rings: Rings } => {
    const store = new FileStore(file);
    new Rings(store, "host").publish();
    const rings = new Rings(store, "page");
    rings.publish();
    return { rings };
  };
  return createMarkedFile(nonce, FILE_SIZE, prepare, sweep(nonce));
}
