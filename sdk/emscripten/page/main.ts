/** The page that `emcc -o app.html` gives a program. It runs the program as it loads, and again on Run. */
import { isolate } from "../../core/isolate.ts";
import { isInstalled } from "../../core/load.ts";
import { fillFields, readCommand, saveFields, setInAddress } from "./command.ts";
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
  run?.discard();
  try {
    run = new Run(devices, { name, script, base: base.href, blocks, ...readCommand() });
  } catch (error) {
    showEnding({ how: "failed", message: (error as Error).message });
  }
}

function setUp(): void {
  fillFields();
  acceptInputs((message) => showStatus("failed", message));
  byId("stop").onclick = () => run?.end({ how: "stopped" });
  byId("command").onsubmit = (event) => {
    event.preventDefault();
    saveFields();
    start();
  };
  byId("use-cpu").onclick = () => {
    setInAddress("cpu_as_gpu", "yes");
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
