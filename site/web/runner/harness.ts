/**
 * The runner's frame. It does one job for the page that embeds it, which its CSP limits to the site, and is then
 * thrown away.
 */
import type { CL } from "pagecl";
import { Checker } from "./checker.ts";
import type { Device, Fault, Job, Report, RunJob } from "./messages.ts";
import { AnswerFailure } from "./sandbox.ts";
import { clearStorage } from "./storage.ts";
import { Trial } from "./trial.ts";
import { isCrash, messageOf } from "./values.ts";

type Reporter = (report: Report) => void;

async function listDevices(cl: CL): Promise<Device[]> {
  const all = await cl.devices();
  // The site's default machine stands first, and is where the user wants it to compute.
  const there = all.filter(({ machine }) => machine === all[0]?.machine);
  return there.map(({ index, type, vendor, name, platform, driver, computeUnits, clockMHz, fp64 }) => {
    return { index, type, vendor, name, platform, driver, computeUnits, clockMHz, fp64 };
  });
}

function chooseDevice(devices: Device[], { device, problem }: RunJob): Device {
  const able = devices.filter(({ fp64 }) => fp64 || !problem.fp64);
  const chosen = able.find(({ index }) => index === device) ?? able.find(({ type }) => type === "gpu") ?? able[0];
  if (chosen) return chosen;
  throw new Error(`This machine has no OpenCL device${devices.length > 0 ? " with doubles" : ""}.`);
}

async function perform(job: Job, report: Reporter): Promise<string> {
  if (job.kind === "inspect") {
    await (await Checker.load(job.module, ["generate", "solve", "check"])).inspect();
    return "";
  }
  const cl = window.pagecl;
  if (!cl) throw new Error(`PageCL is not running on ${location.origin}. Look at the extension's options.`);
  await clearStorage();
  report({ type: "status", text: "Waiting for PageCL. If it asks, allow the runner." });
  const devices = await listDevices(cl);
  if (job.kind === "devices") {
    report({ type: "devices", devices, chosen: -1 });
    return "";
  }

  const { index } = chooseDevice(devices, job);
  report({ type: "devices", devices, chosen: index });
  const trial = await Trial.of(job, report);
  const note = await trial.run(cl, index);
  if (job.javascript) await trial.timeJavaScript();
  return note;
}

/** One job at a time in all of the site's tabs: two would spoil each other's times, and could talk to each other. */
async function inTurn(work: () => Promise<string>, report: Reporter): Promise<string> {
  if (!navigator.locks) return work();
  report({ type: "status", text: "Waiting for its turn" });
  return await navigator.locks.request("runner", work).catch((error) => {
    // A browser that denies this frame its storage denies it locks too.
    if (error instanceof DOMException && error.name === "SecurityError") return work();
    throw error;
  });
}

function faultOf(error: unknown): Fault {
  if (error instanceof AnswerFailure) return { cause: error.cause, message: error.message, marks: error.marks };
  return { cause: isCrash(error) ? "crash" : "setup", message: messageOf(error), marks: [] };
}

addEventListener("message", async ({ source, data, ports: [port] }: MessageEvent<{ job?: Job }>) => {
  const job = data?.job;
  if (source !== parent || parent === window || !port || !job) return;
  const report: Reporter = (message) => port.postMessage(message);
  report({ type: "status", text: "Starting" });
  try {
    report({ type: "done", note: await inTurn(() => perform(job, report), report) });
  } catch (error) {
    report({ type: "failed", ...faultOf(error) });
  }
});
