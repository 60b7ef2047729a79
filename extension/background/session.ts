/** Joins one content script's port to one host. A page only ever supplies the two strings of a frame. */

import type { Closed, Waiting } from "../../client/wire/news.ts";
import type { Downstream } from "../blocking/downstream.ts";
import { ChromiumDownstream } from "../blocking/downstream-chromium.ts";
import { FirefoxDownstream } from "../blocking/downstream-firefox.ts";
import type { Down, Open } from "../wire/bridge.ts";
import { checkRequest, closed, sessionLost, type ToBackground } from "../wire/runtime-port.ts";
import { type Asker, ask, remind, withdraw } from "./consent.ts";
import type { Decision, FromHost, Place } from "./envelope.ts";
import { Host } from "./host.ts";
import { isOwnPage, isSamePlace, placeOf } from "./place.ts";
import { refreshSettings } from "./settings.ts";
import { BlockingMeter } from "./slow-blocking.ts";
import { isStopped, STILL_STOPPED } from "./stop.ts";
import { memoryOf } from "./tab-memory.ts";

export interface SessionStatus extends Place {
  /** How far the start on another machine has come. It is unset once that machine has answered. */
  waiting?: Waiting["state"];
  devices: string[];
  memoryBytes: number;
  /** Whether the device has work. It is unset until the host's first status. */
  busy?: boolean;
  lane: "shared" | "port";
  /** Why the shared file is not in use, where the background knows. */
  laneReason: string;
}

/** Each session costs a process before the host has judged it. */
const MAX_UNGRANTED_IN_TAB = 64;
const MAX_BACKLOG_MIB = 256;

const NO_ORIGIN =
  "PageCL runs only for http and https origins, not for local files, sandboxed frames or data: URLs. " +
  "Serve the page, for example from http://localhost.";

const sessions = new Set<Session>();

export function sessionsIn(tabId: number): Session[] {
  return [...sessions].filter((session) => session.tabId === tabId);
}

function updateBadge(tabId: number): void {
  // Null, which Chromium's types lack, gives the tab the global badge again, which shows a waiting prompt.
  const text = sessionsIn(tabId).some(({ status }) => status) ? "on" : null;
  // The tab may have closed.
  chrome.action.setBadgeText({ tabId, text: text as string }).catch(() => {});
}

export class Session implements Asker {
  readonly tabId: number;
  readonly isPrivate: boolean;
  place: Place;
  blocked = false;
  command: string[] | undefined;
  /** What the popup shows. It is unset until the user has allowed the session. */
  status: SessionStatus | undefined;
  private state: "new" | "open" | "ended" = "new";
  private host: Host | undefined;
  private pageStays = false;
  private readonly downstream: Downstream;
  private readonly meter: BlockingMeter;
  private readonly judged = Promise.withResolvers<void>();

  constructor(
    port: chrome.runtime.Port,
    private readonly sender: chrome.runtime.MessageSender,
  ) {
    const place = placeOf(sender);
    this.tabId = sender.tab?.id ?? chrome.tabs.TAB_ID_NONE;
    this.isPrivate = sender.tab?.incognito === true;
    this.place = place ?? { origin: "null", top: "null" };
    this.downstream = FIREFOX ? new FirefoxDownstream(port) : new ChromiumDownstream(port, sender.tab);
    this.meter = new BlockingMeter(sender, this.place);
    port.onMessage.addListener((message: ToBackground) => this.fromPage(message));
    port.onDisconnect.addListener(() => {
      // Chromium logs the error of a page that enters the back/forward cache, unless it is read.
      void chrome.runtime.lastError;
      if (this.status && !this.pageStays) this.host?.leave();
      this.release();
      this.downstream.dispose();
    });
    sessions.add(this);

    if (!place) this.refuse(NO_ORIGIN);
    else if (sessionsIn(this.tabId).filter(({ status }) => !status).length > MAX_UNGRANTED_IN_TAB) {
      this.end(closed("PAGECL_LIMIT", `A tab can have at most ${MAX_UNGRANTED_IN_TAB} sessions waiting to start.`));
    }
  }

  decide(decision: Decision): Promise<void> {
    this.host?.send({ type: "answer", decision });
    return this.judged.promise;
  }

  refuse(message: string): void {
    this.end(closed("PAGECL_NOT_ALLOWED", message));
  }

  /** The content script disconnects when it has the reason. A blocked page must still be able to poll for that. */
  end(reason: Closed): void {
    if (this.state === "ended") return;
    this.release();
    this.downstream.push(reason);
  }

  private release(): void {
    this.state = "ended";
    this.host?.close();
    this.judged.resolve();
    withdraw(this);
    if (sessions.delete(this) && this.status) updateBadge(this.tabId);
  }

  private async survey(): Promise<void> {
    this.state = "open";
    const { allowed } = await memoryOf(this.tabId);
    const here = allowed.filter(({ origin, top }) => isSamePlace({ origin, top }, this.place));
    if (this.state !== "open") return;
    this.host = new Host((message) => {
      if (message.type === "machines") this.toPage({ type: "machines", machines: message.machines });
      this.end(sessionLost("The machines have been listed."));
    });
    const once = here.map(({ machine = "" }) => machine);
    this.host.send({ type: "listMachines", ...this.place, once });
  }

  private async open({ check, machine, cacheMark }: Open): Promise<void> {
    this.state = "open";
    if (machine) this.place = { ...this.place, machine };
    if (await isStopped(this.tabId, this.place)) return this.refuse(STILL_STOPPED);
    const once = (isOwnPage(this.sender) && !machine) || (await this.isAllowedOnce());
    if (this.state !== "open") return;
    this.host = new Host((message) => this.fromHost(message));
    this.host.send({ type: "hello", ...this.place, machine, once, check, cacheMark, private: this.isPrivate });
  }

  /** The user may have said "once" while this session's host was starting. */
  private async seekConsent(): Promise<void> {
    if (await this.isAllowedOnce()) await this.decide("once");
    else if (this.state === "open" && !this.status) ask(this);
  }

  private async isAllowedOnce(): Promise<boolean> {
    return (await memoryOf(this.tabId)).allowed.some((place) => isSamePlace(place, this.place));
  }

  private fromPage(message: ToBackground): void {
    this.downstream.acknowledge(message.seen);
    if (!FIREFOX && this.status) this.meter.note(message.type);
    if (message.type === "ack" || message.type === "wait" || message.type === "resume") {
      this.downstream.control(message);
      return;
    }
    if (message.type === "stay") {
      this.pageStays = true;
      return;
    }
    const request = checkRequest({ ...message });
    if (request.type === "closed") this.end(request);
    else if (request.type === "blocked" || request.type === "remind") {
      this.blocked ||= request.type === "blocked";
      remind(this);
    } else if (request.type === "open" && this.state === "new")
      void (request.survey ? this.survey() : this.open(request));
    else if (request.type !== "open" && this.status) this.host?.send(request);
    else this.end(sessionLost(`The page sent "${request.type}" out of turn.`));
  }

  private fromHost(message: FromHost): void {
    if (this.state === "ended") return;
    switch (message.type) {
      case "frame":
        this.toPage({ type: "frame", text: message.text, data: message.data ?? "" });
        break;
      case "consent":
        this.command = message.command;
        this.toPage({ type: "consent" });
        void this.seekConsent();
        break;
      case "waiting":
        this.toPage({ type: "waiting", machine: message.machine, state: message.state });
        this.grant({ machine: message.machine, waiting: message.state });
        break;
      case "ready": {
        const { nonce, lane, blockingSeconds, driverFaults, machine, cacheMark } = message;
        this.toPage({ type: "ready", nonce, lane, blockingSeconds, driverFaults, machine, cacheMark });
        this.grant({ machine, laneReason: lane === "port" ? "The options force it." : "" });
        break;
      }
      case "shared":
        if (message.stripe === undefined)
          this.updateStatus({ lane: message.ok ? "shared" : "port", laneReason: message.reason });
        this.toPage({ type: "shared", ok: message.ok, reason: message.reason, stripe: message.stripe });
        break;
      case "limits":
        this.toPage({ type: "limits", blockingSeconds: message.blockingSeconds });
        break;
      case "status":
        this.updateStatus({ devices: message.devices, memoryBytes: message.memoryBytes, busy: message.busy });
        break;
      case "closed":
        this.end(closed(message.name, message.message));
        // The site may have been blocked on the command line or in another browser, which ends its "Allow once".
        void this.isAllowedOnce().then((once) => (once ? refreshSettings() : undefined));
        break;
    }
  }

  private grant(status: Partial<SessionStatus>): void {
    this.status = { ...this.place, devices: [], memoryBytes: 0, lane: "port", laneReason: "", ...status };
    this.judged.resolve();
    withdraw(this);
    updateBadge(this.tabId);
  }

  private updateStatus(change: Partial<SessionStatus>): void {
    this.status &&= { ...this.status, ...change };
  }

  private toPage(message: Down): void {
    this.downstream.push(message);
    if (this.downstream.backlogBytes > MAX_BACKLOG_MIB * 2 ** 20) {
      this.end(closed("PAGECL_LIMIT", `The page left more than ${MAX_BACKLOG_MIB} MiB of replies and output unread.`));
    }
  }
}
