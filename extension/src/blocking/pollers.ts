/** How a blocked thread hears from the background: synchronous requests that never leave the browser. */
import {
  type Control,
  type Numbered,
  randomToken,
  type StillThere,
  WAIT_URL,
  type WaitAnswer,
} from "../wire/runtime-port.ts";

export interface Progress {
  /** Milliseconds since this wait began, and until it ends. */
  waited: number;
  left: number;
  seen: number;
  /** The run of the background that has last spoken, or "". */
  run: string;
}

export interface Poller {
  /** Looks once for news, and returns what did not come through the port. Throws where a page may not block. */
  poll(progress: Progress): Numbered[];
  canBlock(): boolean;
  /** The thread has gone back to its event loop. */
  resume(): void;
}

function get(url: string): string {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.overrideMimeType("text/plain; charset=utf-8");
  request.send();
  return request.responseText;
}

/**
 * A request delays the answer by loading the browser's main process. So the first one waits until a quick answer is in
 * place, and those of a long wait grow rarer.
 */
const FIRST_PAUSE_MS = 1;
const PAUSE_SHARE = 0.02;
const LONGEST_PAUSE_MS = 20;
const START_UP_MS = 20_000;
const STILL_THERE_MS = 500;

/** A page's main thread has no way to sleep. */
function spin(ms: number): void {
  const end = performance.now() + ms;
  while (performance.now() < end);
}

/** A redirect rule answers with nothing, until the background adds a rule for the token that holds the messages. */
export class ChromiumPoller implements Poller {
  private token: string | undefined;
  private quietSince = 0;
  private failingSince: number | undefined;

  constructor(private readonly send: (control: Control) => void) {}

  poll({ waited, left, run }: Progress): Numbered[] {
    if (this.token === undefined) {
      this.quietSince = performance.now();
      this.token = randomToken();
      this.send({ type: "wait", token: this.token });
    }
    // A blocked thread does not hear that its port has closed.
    if (run && performance.now() - this.quietSince > STILL_THERE_MS) {
      this.quietSince = performance.now();
      chrome.runtime.sendMessage({ type: "stillThere", run, token: this.token } satisfies StillThere).catch(() => {});
    }
    spin(Math.min(left, waited === 0 ? FIRST_PAUSE_MS : waited * PAUSE_SHARE, LONGEST_PAUSE_MS));
    const text = this.ask(this.token);
    if (text === "") return [];
    this.token = undefined;
    const answer: WaitAnswer = JSON.parse(text);
    return typeof answer === "string" ? JSON.parse(get(answer)) : answer;
  }

  canBlock(): boolean {
    try {
      get("data:,");
      return true;
    } catch {
      return false;
    }
  }

  resume(): void {
    this.token = undefined;
    this.send({ type: "resume" });
  }

  /** Just after the extension or the browser has started, no rule is in force yet. */
  private ask(token: string): string {
    try {
      const text = get(WAIT_URL + token);
      this.failingSince = undefined;
      return text;
    } catch (error) {
      this.failingSince ??= performance.now();
      if (performance.now() - this.failingSince > START_UP_MS) throw error;
      spin(LONGEST_PAUSE_MS);
      // This needs no rule, and throws where a page may not block.
      return get("data:,");
    }
  }
}

const SPIN_MS = 20;

/** Port messages arrive during any synchronous request. A long wait makes one that the background holds up. */
export class FirefoxPoller implements Poller {
  private token: string | undefined;
  private mayNap = true;

  constructor(private readonly send: (control: Control) => void) {}

  poll({ waited, left, seen }: Progress): Numbered[] {
    // The background listens for naps from before its first message.
    if (waited > SPIN_MS && seen > 0 && this.mayNap) this.nap(seen, left);
    else get(chrome.runtime.getURL("not-yet.txt"));
    return [];
  }

  canBlock(): boolean {
    return true;
  }

  resume(): void {}

  private nap(seen: number, ms: number): void {
    if (this.token === undefined) {
      this.token = randomToken();
      this.send({ type: "wait", token: this.token });
    }
    try {
      get(`${WAIT_URL}${this.token}?seen=${seen}&ms=${Math.ceil(ms)}`);
    } catch {
      // The page's Content-Security-Policy can bar the address.
      this.mayNap = false;
    }
  }
}
