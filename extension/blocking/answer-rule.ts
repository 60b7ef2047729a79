/**
 * How the background answers a blocked page in Chromium. The page polls an address with synchronous requests, and the
 * background adds a declarativeNetRequest rule that redirects that address to a `data:` URL with the messages in it.
 */
import { type Numbered, sizeOf, WAIT_URL, type WaitAnswer } from "../wire/runtime-port.ts";
import { createBlobUrl, revokeBlobUrl } from "./blob-urls.ts";

/** A longer `data:` URL is slower than a blob. */
const INLINE_BYTES = 24 * 1024;
/** Chromium refuses a `data:` URL of about twice this size. */
const MAX_INLINE_BYTES = 1024 * 1024;
const MAX_BLOB_BYTES = 16 * 1024 * 1024;

export const NOT_YET_RULE_ID = 1;

/**
 * Adds the rule of lowest priority, which gives every poll an empty reply. It is a dynamic rule because Chromium must
 * write into the extension's folder to index a static one, and that folder may be read-only.
 */
export function addNotYetRule(): Promise<void> {
  const action = { type: "redirect", redirect: { url: "data:," } } as const;
  return chrome.declarativeNetRequest.updateDynamicRules({
    removeRuleIds: [NOT_YET_RULE_ID],
    addRules: [{ id: NOT_YET_RULE_ID, priority: 1, condition: { urlFilter: `|${WAIT_URL}` }, action }],
  });
}

let lastRuleId = 0;
let leftoversRemoved: Promise<void> | undefined;

/** Session rules last until the browser closes, so an earlier run of the background may have left some. */
async function removeLeftovers(): Promise<void> {
  const rules = await chrome.declarativeNetRequest.getSessionRules();
  if (rules.length === 0) return;
  await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: rules.map(({ id }) => id) });
}

/** The first messages that fit in `bytes`, and at least one. */
function head(messages: Numbered[], bytes: number): Numbered[] {
  let total = 0;
  return messages.filter(({ message }, index) => {
    total += sizeOf(message);
    return index === 0 || total <= bytes;
  });
}

/** The rule of one session. Each answer replaces the one before. */
export class AnswerRule {
  private readonly id = ++lastRuleId;
  private changes: Promise<void>;
  private blobUrl: string | undefined;

  constructor(private readonly tab: chrome.tabs.Tab | undefined) {
    leftoversRemoved ??= removeLeftovers();
    this.changes = leftoversRemoved;
  }

  answer(token: string, messages: Numbered[]): void {
    this.change(async () => {
      const url = `data:,${encodeURIComponent(JSON.stringify(await this.pack(messages)))}`;
      const tabIds = this.tab?.id === undefined ? undefined : [this.tab.id];
      const condition = { urlFilter: `|${WAIT_URL}${token}|`, tabIds };
      return [{ id: this.id, priority: 2, condition, action: { type: "redirect", redirect: { url } } }];
    });
  }

  remove(): void {
    this.change(async () => []);
  }

  private change(makeRules: () => Promise<chrome.declarativeNetRequest.Rule[]>): void {
    this.changes = this.changes
      .then(async () => {
        if (this.blobUrl !== undefined) revokeBlobUrl(this.blobUrl);
        this.blobUrl = undefined;
        const addRules = await makeRules();
        await chrome.declarativeNetRequest.updateSessionRules({ removeRuleIds: [this.id], addRules });
      })
      .catch(console.error);
  }

  private async pack(messages: Numbered[]): Promise<WaitAnswer> {
    const bytes = messages.reduce((sum, { message }) => sum + sizeOf(message), 0);
    // A private window cannot read the blobs of the extension's ordinary profile.
    if (bytes > INLINE_BYTES && !this.tab?.incognito) {
      this.blobUrl = await createBlobUrl(new Blob([JSON.stringify(head(messages, MAX_BLOB_BYTES))]));
    }
    return this.blobUrl ?? head(messages, MAX_INLINE_BYTES);
  }
}
