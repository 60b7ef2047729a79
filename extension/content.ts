/** The content script. It runs in every frame of every site, and only listens until the page opens a session. */
import { relay } from "./src/content/relay.ts";
import { bridge, UP_EVENT } from "./src/wire/bridge.ts";

bridge().addEventListener(UP_EVENT, relay);
