/** Who is asking. Only what the browser says of a sender counts. */
import type { Place } from "./envelope.ts";

/** The host knows only web origins. The first-run page computes under this one, which no site can have. */
const OWN_PLACE: Place = { origin: "https://first-run.pagecl.invalid", top: "https://first-run.pagecl.invalid" };

export function isSamePlace(a: Place, b: Place): boolean {
  return a.origin === b.origin && a.top === b.top && a.machine === b.machine;
}

export function isOwnPage(sender: chrome.runtime.MessageSender): boolean {
  return sender.origin === location.origin;
}

export function webOrigin(url: string | undefined): string | undefined {
  const origin = URL.parse(url ?? "")?.origin;
  return origin !== undefined && /^https?:/.test(origin) ? origin : undefined;
}

/**
 * Gives `undefined` for an opaque origin, a local file, and a document that its tab does not show, such as a
 * prerendered one. The tab's address is another page's then.
 */
export function placeOf(sender: chrome.runtime.MessageSender): Place | undefined {
  if (isOwnPage(sender)) return OWN_PLACE;
  const { frameId, documentLifecycle = "active" } = sender;
  if (documentLifecycle !== "active") return undefined;
  const origin = webOrigin(sender.origin);
  const top = frameId === 0 ? origin : webOrigin(sender.tab?.url);
  return origin && top ? { origin, top } : undefined;
}
