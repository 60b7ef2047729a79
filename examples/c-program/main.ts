// The program needs no script of yours. This only puts the page that emcc wrote into the gallery.
import { canRun } from "../frame/built-in.ts";
import { byId } from "../frame/dom.ts";

byId("run-bar").hidden = true;

const { ok } = await fetch("collatz.html", { method: "HEAD" });
if (ok && canRun) byId<HTMLIFrameElement>("program").src = "collatz.html?args=1000000";
byId(ok ? "program" : "not-built").hidden = false;
