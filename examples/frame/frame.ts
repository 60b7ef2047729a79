/** What every example shares: the device picker, Run and Stop, and the line that gives the verdict. */
import { type Gpu, isInstalled } from "pagecl";
import { byId, element } from "./dom.ts";

export interface Verdict {
  ok: boolean;
  message: string;
}

/** "run" is the button or the page's load; "edit" is a change to the inputs. */
export type Cause = "run" | "edit";
export type Run = (cause: Cause) => Promise<Verdict>;

/** Called once for each session, to build. Stop, or another device, aborts `signal` and ends the session. */
export type SetUp = (gpu: Gpu, signal: AbortSignal) => Promise<Run>;

const DEVICE_KEY = "pagecl-examples:device:1";
const picker = byId<HTMLSelectElement>("device");
const controls = document.querySelector<HTMLFormElement>("#controls");

export function showStatus(state: "running" | "passed" | "failed" | "stopped", message: string): void {
  const status = byId("status");
  status.dataset.state = state;
  status.textContent = message;
}

async function open(signal: AbortSignal): Promise<Gpu> {
  showStatus("running", "Starting PageCL. If it asks, allow this site to compute.");
  const devices = await cl.devices();
  const device = devices.find(({ index, name }) => `${index} ${name}` === sessionStorage.getItem(DEVICE_KEY));
  const gpu = await cl.open({ device, signal });
  const options = devices.map(({ index, name, type }) =>
    element("option", { value: `${index} ${name}` }, `${type.toUpperCase()} · ${name}`),
  );
  picker.replaceChildren(...options);
  picker.selectedIndex = gpu.device.index;
  byId("lane").textContent = cl.lane.name === "shared" ? "Shared-file lane" : `Port lane: ${cl.lane.reason}`;
  return gpu;
}

/** A link such as `?size=64` fills in the control with that id. */
function connectControls(form: HTMLFormElement, request: (cause: Cause) => void): void {
  const query = new URLSearchParams(location.search);
  for (const input of form.querySelectorAll<HTMLInputElement>("[type=number], [type=range]")) {
    input.value = query.get(input.id) ?? input.value;
    const output = form.querySelector(`output[for="${input.id}"]`);
    output?.replaceChildren(input.value);
    input.addEventListener(input.type === "range" ? "input" : "change", () => {
      output?.replaceChildren(input.value);
      request("edit");
    });
  }
  form.addEventListener("submit", (event) => event.preventDefault());
}

function requireValidControls(): void {
  const input = controls?.querySelector<HTMLInputElement>("input:invalid");
  if (input) throw new Error(`${input.labels?.[0]?.textContent?.trim()}: ${input.validationMessage}`);
}

/** Runs an example now and whenever its controls change. The result asks for another run. */
export function example(setUp: SetUp): (cause: Cause) => void {
  let session: { stop: AbortController; run?: Run } = { stop: new AbortController() };
  let wanted: Cause | undefined;
  let busy = false;

  function endSession(): void {
    const { stop } = session;
    session = { stop: new AbortController() };
    stop.abort();
  }

  async function runOnce(cause: Cause): Promise<void> {
    const current = session;
    const { signal } = current.stop;
    try {
      requireValidControls();
      current.run ??= await setUp(await open(signal), signal);
      // A slider's runs follow each other closely, so the line keeps its text and does not flicker.
      showStatus("running", cause === "run" ? "Running…" : (byId("status").textContent ?? ""));
      const { ok, message } = await current.run(cause);
      showStatus(ok ? "passed" : "failed", `${ok ? "✓" : "✗"} ${message}`);
    } catch (error) {
      if (signal.aborted) showStatus("stopped", "Stopped.");
      else showStatus("failed", `✗ ${error instanceof Error ? error.message : error}`);
    }
  }

  /** Requests that come during a run are merged into one more. */
  async function request(cause: Cause): Promise<void> {
    if (wanted !== "run") wanted = cause;
    if (busy) return;
    busy = true;
    byId<HTMLButtonElement>("stop").disabled = false;
    while (wanted) {
      const next = wanted;
      wanted = undefined;
      await runOnce(next);
    }
    byId<HTMLButtonElement>("stop").disabled = true;
    busy = false;
  }

  if (!isInstalled()) {
    byId("missing").hidden = false;
    byId("live").hidden = true;
    return () => {};
  }
  cl.addEventListener("lost", () => {
    session.run = undefined;
  });
  byId("run").addEventListener("click", () => request("run"));
  byId("stop").addEventListener("click", () => {
    wanted = undefined;
    endSession();
  });
  picker.addEventListener("change", () => {
    sessionStorage.setItem(DEVICE_KEY, picker.value);
    endSession();
    request("run");
  });
  if (controls) connectControls(controls, request);
  request("run");
  return request;
}
