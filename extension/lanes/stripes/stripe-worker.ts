/** The Worker of one stripe. It copies between the page's memory and the slots of its file. */
import type { SyncFile } from "../../../client/threads/stores.ts";
import { wakefulness } from "../polling.ts";
import { createMarkedFile } from "../shared-file.ts";
import { COPIED, FAILED, type FromStripe, offsetOf, STRIPE_SIZE, type ToStripe } from "./messages.ts";

let opening: Promise<{ remove(): Promise<void> } | undefined> | undefined;
let file: SyncFile | undefined;
let states: Int32Array | null = null;
const stayAwake = wakefulness();

function post(message: FromStripe, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function copy(way: "read" | "write", slot: number, bytes: Uint8Array): boolean {
  try {
    return file?.[way](bytes, { at: offsetOf(slot) }) === bytes.length;
  } catch {
    return false;
  }
}

self.onmessage = async ({ data: message }: MessageEvent<ToStripe>) => {
  if (message.type === "create") {
    states = message.states;
    const keep = (opened: SyncFile): object => {
      file = opened;
      return {};
    };
    opening = createMarkedFile(message.marker, STRIPE_SIZE, keep).catch(() => undefined);
    post({ type: "created", ok: (await opening) !== undefined });
  } else if (message.type === "close") {
    await (await opening)?.remove();
    close();
  } else {
    const { type, slot, job, bytes } = message;
    const ok = copy(type, slot, bytes);
    const buffer = states ? undefined : (bytes.buffer as ArrayBuffer);
    if (states) Atomics.store(states, slot, ok ? COPIED : FAILED);
    post({ type: "copied", slot, job, ok, buffer }, buffer ? [buffer] : []);
    stayAwake();
  }
};
