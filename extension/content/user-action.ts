/**
 * Runs in the frames of a tab that the user has stopped, and reports the first sign that they want it to go on: they
 * work one of the page's controls, or reload it. A click elsewhere does not count: it only closes the popup.
 */
import { USER_ACTED } from "../wire/user-action.ts";

/** Not yet in TypeScript's library, nor in every Firefox. */
declare const navigation: EventTarget | undefined;
type NavigateEvent = Event & { destination: { sameDocument: boolean } };

const CONTROLS = "button, input, select, a[href], [role=button]";

/** The content scripts of one frame share their globals, so a second injection replaces the first. */
const shared = globalThis as { userActionListeners?: AbortController };
shared.userActionListeners?.abort();
const listeners = new AbortController();
shared.userActionListeners = listeners;

let pageNavigates = false;

function reportIf<Type extends keyof WindowEventMap>(type: Type, counts: (event: WindowEventMap[Type]) => boolean) {
  const listener = (event: WindowEventMap[Type]) => {
    if (!event.isTrusted || !counts(event)) return;
    listeners.abort();
    void chrome.runtime.sendMessage(USER_ACTED);
  };
  addEventListener(type, listener, { capture: true, signal: listeners.signal });
}

reportIf("click", (event) => event.composedPath().some((node) => node instanceof Element && node.matches(CONTROLS)));
reportIf("keydown", ({ key }) => key === "Enter");
reportIf("beforeunload", () => window === top && !pageNavigates);

// This event comes ahead of `beforeunload` when the page navigates itself, and not for the browser's own buttons.
if (typeof navigation !== "undefined") {
  const note = (event: Event) => {
    if (event.isTrusted) pageNavigates = !(event as NavigateEvent).destination.sameDocument;
  };
  navigation.addEventListener("navigate", note, { signal: listeners.signal });
}
