/** The content script. It runs in every frame of every site, and only listens until the page opens a session. */
import { relay } from "./src/content/relay.ts";
import { UP_EVENT } from "./src/wire/bridge.ts";

addEventListener(UP_EVENT, relay);
