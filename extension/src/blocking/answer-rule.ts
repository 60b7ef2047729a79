/** The session rule through which a blocked Chromium page gets its answer. Each answer replaces the one before. */
import { type Numbered, sizeOf, WAIT_URL, type WaitAnswer } from "../wire/runtime-port.ts";
import { createBlobUrl, revokeBlobUrl } from "./blob-urls.ts";

/** A `data:` URL is slow beyond the first size, and refused at about twice the second. */
const INLINE_BYTES = 24 * 1024;
const MAX_INLINE_BYTES = 1024 * 1024;
const MAX_BLOB_BYTES = 16 * 1024 * 1024;

export const NOT_YET_RULE_ID = 1;

/**
 * Answers every poll with nothing, unless an answer outranks it. It is a dynamic rule, since Chromium must write into
 * the extension's folder to index a static one, and the folder may be the system's.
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

/** Session rules outlive a service worker that the browser has ended. */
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
