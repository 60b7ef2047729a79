/** Routes the page's messages to their channels. Nothing that a page says is trusted. */

import { checkRequest, sessionLost } from "../wire/runtime-port.ts";
import { readCacheMark } from "./cache-mark.ts";
import { Channel } from "./channel.ts";

const channels = new Map<number, Channel>();

function parse(detail: unknown): Record<string, unknown> {
  try {
    return typeof detail === "string" ? Object(JSON.parse(detail)) : {};
  } catch {
    return {};
  }
}

/** A page in the back/forward cache loses its ports without being told. */
function endAll(event: PageTransitionEvent): void {
  if (!event.isTrusted || (event.type === "pageshow" && !event.persisted)) return;
  const left = sessionLost("The browser left this page.");
  for (const channel of [...channels.values()]) {
    if (event.persisted) channel.close(left);
    else channel.end(left);
  }
}

function open(id: number): Channel {
  addEventListener("pagehide", endAll, true);
  addEventListener("pageshow", endAll, true);
  const channel = new Channel(id, () => channels.delete(id));
  channels.set(id, channel);
  return channel;
}

export function route(event: Event): void {
  const message = parse((event as CustomEvent<unknown>).detail);
  const { channel: id, type, ms } = message;
  if (typeof id !== "number") return;
  const channel = channels.get(id) ?? (type === "open" ? open(id) : undefined);
  if (!channel) return;

  if (type === "wait") channel.wait(typeof ms === "number" ? ms : 0);
  else if (type === "canBlock") channel.checkCanBlock();
  else if (type === "close") channel.close(sessionLost("The page closed the session."));
  else {
    const request = checkRequest(type === "open" ? { ...message, cacheMark: readCacheMark() } : message);
    if (request.type === "closed") channel.close(request);
    else channel.send(request);
  }
}
