/** One native port. Its listener always gets `closed` last, with a diagnosis if the host did not give one. */

import type { Closed } from "../../client/wire/news.ts";
import { closed, sessionLost } from "../wire/runtime-port.ts";
import { type FromHost, protocolOf, type ToHost } from "./envelope.ts";

const HOST_NAME = "org.pagecl.host";
/** The host refuses an extension that does not match it, and says which of the two to update. */
const PROTOCOL = protocolOf(chrome.runtime.getManifest().version);
const LEAVING_MS = 1000;

const NO_MANIFEST = "If PageCL is not installed, install it; then run `pagecl install`.";
const DEAD_PATH = "If the program was moved or deleted, run `pagecl install` from where it is now.";
const OTHER_ID =
  "If its manifest names another extension's id, run the `pagecl install` that came with this extension.";
const UNSIGNED =
  "The program is not signed, so Smart App Control blocks it while that is on in Windows Security, and allows no exception.";
const WINDOWS = navigator.userAgent.includes("Windows");
const PACKAGED = FIREFOX
  ? "A Snap or Flatpak Firefox can start it only through the WebExtensions portal; Mozilla's own build needs none."
  : "A Snap or Flatpak browser cannot start it; use a browser from a .deb or .rpm package.";

/** Chromium reports a dead path as it does a missing manifest, and Firefox does so with another extension's id. */
function whyMissing(browserError: string): string[] {
  if (/forbidden/i.test(browserError)) {
    return [`The manifest of PageCL's host does not name this extension's id, ${chrome.runtime.id}.`, OTHER_ID];
  }
  if (/not found|no such native application/i.test(browserError)) {
    const cures = WINDOWS
      ? ["Run PageCL's setup program, even if you have done so before."]
      : [NO_MANIFEST, FIREFOX ? OTHER_ID : DEAD_PATH, PACKAGED];
    return ["The browser cannot find PageCL's host program.", ...cures];
  }
  const cures = WINDOWS ? [UNSIGNED, DEAD_PATH] : [DEAD_PATH];
  return [`PageCL's host program is registered, but did not start (${browserError || "it exited"}).`, ...cures];
}

function hostMissing(browserError: string): Closed {
  const sentences = [...whyMissing(browserError), "`pagecl doctor` finds the fault and gives its cure."];
  return closed("PAGECL_HOST_MISSING", sentences.join(" "));
}

export class Host {
  private port: chrome.runtime.Port | undefined = chrome.runtime.connectNative(HOST_NAME);
  private hasSpoken = false;

  constructor(private readonly listener: (message: FromHost) => void) {
    this.port?.onMessage.addListener((message: FromHost) => {
      this.hasSpoken = true;
      this.emit(message);
    });
    this.port?.onDisconnect.addListener((port: chrome.runtime.Port & { error?: Error }) => {
      const error = (port.error ?? chrome.runtime.lastError)?.message ?? "";
      this.emit(this.hasSpoken ? sessionLost("PageCL's host program has ended.") : hostMissing(error));
    });
  }

  send(message: ToHost): void {
    try {
      this.port?.postMessage({ ...message, protocol: PROTOCOL });
    } catch {
      // The host has gone, and the port's onDisconnect follows.
    }
  }

  /** The host gets time to erase the page's data and end by itself, before the browser is told to end it. */
  leave(): void {
    this.send({ type: "leave" });
    const { port } = this;
    this.port = undefined;
    setTimeout(() => port?.disconnect(), LEAVING_MS);
  }

  close(): void {
    this.port?.disconnect();
    this.port = undefined;
  }

  private emit(message: FromHost): void {
    if (!this.port) return;
    if (message.type === "closed") this.close();
    this.listener(message);
  }
}
