/**
 * Chromium delivers no port message to a blocked page. So the background keeps each message until the page acknowledges
 * it, and answers a `wait` with all that it has kept, through an `AnswerRule`. It also posts one `probe`, which arrives
 * only when the page is back in its event loop. The page replies `resume`, and messages go by the port again.
 */

import type { Down } from "../wire/bridge.ts";
import {
  type Control,
  EXTENSION_GONE,
  type Numbered,
  randomToken,
  type StillThere,
  sessionLost,
  sizeOf,
} from "../wire/runtime-port.ts";
import { AnswerRule } from "./answer-rule.ts";
import { Downstream } from "./downstream.ts";

/** The browser can stop the background and start it again. This names the present run. */
const RUN = randomToken();
const LAST_ANSWER_MS = 5000;

// A blocked page's session has died with the run that held it, and the page can learn that only through a rule.
if (!FIREFOX) {
  chrome.runtime.onMessage.addListener(({ type, run, token }: StillThere, { tab }) => {
    if (type !== "stillThere" || run === RUN) return;
    const rule = new AnswerRule(tab);
    rule.answer(token, [{ number: Number.MAX_SAFE_INTEGER, message: sessionLost(EXTENSION_GONE) }]);
    setTimeout(() => rule.remove(), LAST_ANSWER_MS);
  });
}

export class ChromiumDownstream extends Downstream {
  backlogBytes = 0;
  private backlog: Numbered[] = [];
  private posted = 0;
  private blocked = false;
  private unansweredToken: string | undefined;
  private readonly rule: AnswerRule;

  constructor(port: chrome.runtime.Port, tab: chrome.tabs.Tab | undefined) {
    super(port);
    this.rule = new AnswerRule(tab);
  }

  push(message: Down): void {
    this.backlog.push({ number: ++this.count, message, run: RUN });
    this.backlogBytes += sizeOf(message);
    this.flush();
  }

  control(message: Control): void {
    if (message.type === "wait") {
      if (!this.blocked) this.post("probe");
      this.blocked = true;
      this.unansweredToken = message.token;
    } else if (message.type === "resume") {
      this.blocked = false;
      this.rule.remove();
    }
    this.flush();
  }

  acknowledge(seen: number): void {
    const firstUnseen = this.backlog.findIndex(({ number }) => number > seen);
    for (const { message } of this.backlog.splice(0, firstUnseen < 0 ? Infinity : firstUnseen)) {
      this.backlogBytes -= sizeOf(message);
    }
  }

  dispose(): void {
    this.backlog = [];
    this.rule.remove();
  }

  private flush(): void {
    if (!this.blocked) {
      const first = this.count - this.backlog.length;
      for (const numbered of this.backlog.slice(Math.max(0, this.posted - first))) this.post(numbered);
      this.posted = this.count;
    } else if (this.unansweredToken !== undefined && this.backlog.length > 0) {
      this.rule.answer(this.unansweredToken, [...this.backlog]);
      this.unansweredToken = undefined;
    }
  }
}
