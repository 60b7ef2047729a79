/**
 * Makes the `blob:` URLs that carry large answers to a blocked page in Chromium. The background is a service worker,
 * which cannot make them, so it asks an offscreen document, and closes that when it has been idle.
 */

export const BLOB_CHANNEL = "blob-urls";

/** What the offscreen document is sent: a blob, whose new URL it returns, or a URL to revoke. */
export type BlobRequest = Blob | string;

const IDLE_MS = 20_000;
const ANSWER_MS = 5000;

let channel: BroadcastChannel | undefined;
let live = 0;
let idleTimer: ReturnType<typeof setTimeout> | undefined;
let turns: Promise<unknown> = Promise.resolve();

function inTurn<Result>(job: () => Promise<Result>): Promise<Result | undefined> {
  const result = turns.then(job).catch((error) => void console.error(error));
  turns = result;
  return result;
}

async function openDocument(): Promise<BroadcastChannel> {
  if (!(await chrome.offscreen.hasDocument())) {
    const justification = "Hands large results to a page that waits in a blocking call.";
    await chrome.offscreen.createDocument({ url: "offscreen.html", reasons: ["BLOBS"], justification });
  }
  return new BroadcastChannel(BLOB_CHANNEL);
}

async function closeDocument(): Promise<void> {
  if (!channel) return;
  channel.close();
  channel = undefined;
  await chrome.offscreen.closeDocument();
}

async function ask(blob: Blob): Promise<string | undefined> {
  channel ??= await openDocument();
  const open = channel;
  const url = await new Promise<string | undefined>((resolve) => {
    open.onmessage = ({ data }) => resolve(data);
    open.postMessage(blob satisfies BlobRequest);
    setTimeout(resolve, ANSWER_MS);
  });
  if (url === undefined) await closeDocument();
  else live++;
  return url;
}

/** Resolves to `undefined` if the offscreen document cannot be opened or does not answer. */
export function createBlobUrl(blob: Blob): Promise<string | undefined> {
  clearTimeout(idleTimer);
  return inTurn(() => ask(blob));
}

export function revokeBlobUrl(url: string): void {
  channel?.postMessage(url satisfies BlobRequest);
  live--;
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => inTurn(async () => live === 0 && closeDocument()), IDLE_MS);
}
