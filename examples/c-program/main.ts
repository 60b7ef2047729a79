// The program needs no script of yours. This only puts the page that emcc wrote into the gallery.
import { isInstalled } from "pagecl";
import { byId } from "../frame/dom.ts";

byId("missing").hidden = isInstalled();
byId("live").hidden = !isInstalled();
byId("run-bar").hidden = true;

const { ok } = await fetch("collatz.html", { method: "HEAD" });
if (ok) byId<HTMLIFrameElement>("program").src = "collatz.html?args=1000000";
byId(ok ? "program" : "not-built").hidden = false;
