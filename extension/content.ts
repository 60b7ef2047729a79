/** The content script. It runs in every frame of every site, and only listens until the page opens a session. */
import { route } from "./content/router.ts";
import { bridge, UP_EVENT } from "./wire/bridge.ts";

bridge().addEventListener(UP_EVENT, route);
