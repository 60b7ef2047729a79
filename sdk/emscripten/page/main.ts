/** The page that `emcc -o app.html` gives a program. It runs the program as it loads, and again on Run. */
import { split } from "shlex";
import { isolate } from "../../core/isolate.ts";
import { isInstalled } from "../../core/load.ts";
import { Devices, FOLDER, HOW_TO_ISOLATE } from "./devices.ts";
import { byId, scriptUrl } from "./dom.ts";
import { acceptInputs } from "./file-lists.ts";
import { Run, showEnding, showStatus } from "./run.ts";

const tag = byId<HTMLTemplateElement>("program").content.querySelector("script") as HTMLScriptElement;
const source = tag.getAttribute("src");
const base = new URL(source?.startsWith("data:") ? "" : (source ?? ""), location.href);
const name = decodeURIComponent(base.pathname).replace(/^.*\/|\.(js|html)$/g, "") || "program";
// With -sSINGLE_FILE the script is in the tag.
const script = source ? new URL(source, location.href).href : scriptUrl(tag.text);
const argumentsField = byId<HTMLInputElement>("arguments");
const blocks = !byId("never-blocks");
const devices = new Devices(name, base, blocks);
let run: Run | undefined;

/** What keeps any program from starting at this address. */
function obstacle(): string | undefined {
  if (location.protocol === "file:") {
    return "A browser cannot load the program from a file. Run `python3 -m http.server` in its folder, and open it from there.";
  }
  if (!byId("has-threads") || crossOriginIsolated) return undefined;
  return `This program has threads, so its page must be cross-origin isolated. ${HOW_TO_ISOLATE}`;
}

function start(): void {
  let args: string[];
  try {
    args = split(argumentsField.value);
  } catch {
    run?.discard();
    showEnding({ how: "failed", message: "The arguments have a quote that is not closed, or end in a backslash." });
    return;
  }
  const typed = byId<HTMLTextAreaElement>("stdin").value;
  const stdin = typed === "" || typed.endsWith("\n") ? typed : `${typed}\n`;
  run?.discard();
  run = new Run(devices, { name, script, base: base.href, args, stdin, blocks });
}

function setUp(): void {
  argumentsField.value = new URLSearchParams(location.search).get("args") ?? "";
  acceptInputs((message) => showStatus("failed", message));
  byId("stop").onclick = () => run?.end({ how: "stopped" });
  byId("command").onsubmit = (event) => {
    event.preventDefault();
    const address = new URL(location.href);
    if (argumentsField.value) address.searchParams.set("args", argumentsField.value);
    else address.searchParams.delete("args");
    history.replaceState(null, "", address);
    start();
  };
  start();
}

async function show(): Promise<void> {
  if (FOLDER && (!isInstalled() || byId("has-threads"))) await isolate(FOLDER);
  const canRun = isInstalled() || FOLDER !== "";
  const message = obstacle() ?? (canRun ? undefined : "PageCL is not installed.");
  byId(canRun || location.protocol === "file:" ? "live" : "missing").hidden = false;
  if (!message) return setUp();
  byId<HTMLButtonElement>("run").disabled = true;
  showEnding({ how: "failed", message });
}

document.title = name;
byId("name").textContent = name;
void show();
