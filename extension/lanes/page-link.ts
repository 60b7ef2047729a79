/** A page's own link: the port through the content script, and the shared file once that is ready. */

import { CannotBlock, type Lane, type Link, type LinkEvents } from "../../client/session/link.ts";
import { payloadOf, toPortFrame } from "../wire/base64.ts";
import type { Down, Up } from "../wire/bridge.ts";
import { openChannel, type Send } from "./channel.ts";
import { FileLane } from "./file-lane.ts";
import { obstacle } from "./shared-file.ts";
import { StripeRequests } from "./stripes/sharing.ts";
import { TwoLanes } from "./two-lanes.ts";

const WAIT_MS = 250;

export class PageLink extends TwoLanes implements Link {
  readonly firstSeq = 1;
  readonly port: Lane;
  private readonly send: Send = openChannel((message) => this.receive(message));
  private fileLane: FileLane | undefined;
  private barred = "";
  private failure = "";
  private opened = false;

  constructor(
    private readonly events: LinkEvents,
    private readonly check: boolean,
    private readonly machine?: string,
  ) {
    super("the session is still starting");
    this.port = {
      send: (text, data) => this.send(toPortFrame(text, data)),
      block: () => this.sendBlocking({ type: "wait", ms: WAIT_MS }),
      requireCanBlock: () => this.sendBlocking({ type: "canBlock" }),
    };
    queueMicrotask(() => this.open());
  }

  remind(blocked: boolean): void {
    this.send({ type: blocked ? "blocked" : "remind" });
  }

  close(): void {
    this.open();
    this.send({ type: "close" });
  }

  private sendBlocking(message: Up): void {
    this.open();
    this.barred = "";
    this.send(message);
    if (this.barred) throw new CannotBlock(this.barred);
  }

  private open(): void {
    if (this.opened) return;
    this.opened = true;
    this.send({ type: "open", check: this.check, machine: this.machine });
  }

  private receive(message: Down): void {
    switch (message.type) {
      case "frame":
        this.events.frame(message.text, payloadOf(message));
        break;
      case "consent":
        this.events.consent();
        break;
      case "waiting":
        this.events.waiting(message);
        break;
      case "ready":
        this.share(message.nonce, obstacle(message.lane));
        this.events.ready(message);
        break;
      case "shared":
        if (message.stripe !== undefined) this.stripes?.answer(message.stripe, message.ok);
        else if (message.ok) this.fileLane?.start();
        else this.stayOnPort(message.reason);
        break;
      case "limits":
        this.events.limits(message.blockingSeconds);
        break;
      case "cannotBlock":
        this.barred = message.message;
        break;
      case "closed":
        this.stayOnPort("the session has ended");
        this.events.closed(message.name, this.failure || message.message);
    }
  }

  private share(nonce: string, obstacle: string): void {
    this.reason = "the shared file is being set up, for which the page must yield; await cl.ready()";
    try {
      if (obstacle) throw new Error(obstacle);
      this.fileLane = new FileLane(nonce, {
        frame: this.events.frame,
        created: () => this.send({ type: "share" }),
        started: (lane) => {
          if (this.fileLane) this.settleOnFile(lane, new StripeRequests(nonce, this.send));
        },
        failed: (reason) => {
          if (!this.shared) return this.stayOnPort(reason);
          this.failure = reason;
          this.close();
        },
        lookAtPort: () => this.send({ type: "wait", ms: 0 }),
      });
    } catch (error) {
      this.stayOnPort((error as Error).message);
    }
  }

  private stayOnPort(reason: string): void {
    this.fileLane?.close();
    this.fileLane = undefined;
    this.settleOnPort(reason);
  }
}
