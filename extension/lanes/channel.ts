/** One session's messages to and from the content script. */
import { bridge, DOWN_EVENT, type Down, type OnChannel, UP_EVENT, type Up } from "../wire/bridge.ts";

const listeners = new Map<number, (message: Down) => void>();
let lastChannel = 0;

function dispatch(event: Event): void {
  const message: OnChannel<Down> = JSON.parse((event as CustomEvent<string>).detail);
  const listener = listeners.get(message.channel);
  if (message.type === "closed") listeners.delete(message.channel);
  listener?.(message);
}

export type Send = (message: Up) => void;

export function openChannel(listener: (message: Down) => void): Send {
  const channel = ++lastChannel;
  listeners.set(channel, listener);
  bridge().addEventListener(DOWN_EVENT, dispatch);
  return (message) => {
    if (!listeners.has(channel)) return;
    // Without a prototype, no `toJSON` of the page's is called.
    bridge().dispatchEvent(
      new CustomEvent(UP_EVENT, { detail: JSON.stringify({ __proto__: null, ...message, channel }) }),
    );
  };
}
