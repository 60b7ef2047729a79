/** Notices a page that loses time in blocking calls because it is not isolated, and offers to isolate it. */
import type { Place } from "./envelope.ts";
import { isSamePlace } from "./place.ts";
import { settings } from "./settings.ts";
import { changeTab } from "./tab-memory.ts";

const OFFER_AFTER_MS = 1000;
/** A call costs about 10 ms without isolation. Time beyond this is the device's, and isolation would not save it. */
const MOST_LOST_IN_CALL_MS = 25;

const ADVICE =
  "PageCL: this page has lost over a second in blocking calls, which are slow because it is not cross-origin " +
  'isolated. Press PageCL\'s toolbar button, then "Turn on and reload", to make them fast. A site can do the same for ' +
  "all visitors with the header `Document-Isolation-Policy: isolate-and-credentialless`.";

/** Runs in the page's frame. Only a secure page can be isolated. */
function adviseIfCurable(advice: string): boolean {
  const isCurable = isSecureContext && !crossOriginIsolated;
  if (isCurable) console.warn(advice);
  return isCurable;
}

/** Counts for one session of a Chromium page. The page sends one `wait` for each answer that it needs. */
export class BlockingMeter {
  private lostMs = 0;
  private waitingSince: number | undefined;

  constructor(
    private readonly sender: chrome.runtime.MessageSender,
    private readonly place: Place,
  ) {}

  /** Takes the type of each message from the page. Any message shows that the wait before it is over. */
  note(type: string): void {
    if (this.lostMs >= OFFER_AFTER_MS) return;
    const now = performance.now();
    this.lostMs += Math.min(now - (this.waitingSince ?? now), MOST_LOST_IN_CALL_MS);
    this.waitingSince = type === "wait" ? now : undefined;
    // The page may have gone meanwhile.
    if (this.lostMs >= OFFER_AFTER_MS) this.offer().catch(() => {});
  }

  private async offer(): Promise<void> {
    const { tab, documentId } = this.sender;
    if (tab?.id === undefined || documentId === undefined) return;
    // Isolation speeds up only the shared file.
    if (tab.incognito || (await settings({ type: "getSettings" })).settings.lane === "port") return;
    const target = { tabId: tab.id, documentIds: [documentId] };
    const [advised] = await chrome.scripting.executeScript({ target, func: adviseIfCurable, args: [ADVICE] });
    if (!advised?.result) return;
    await changeTab(
      tab.id,
      ({ slow }) => slow.some((place) => isSamePlace(place, this.place)) || slow.push(this.place),
    );
  }
}
