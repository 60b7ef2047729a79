/** The state of this page's run, built from the harness's reports. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { LastRun, Problem } from "./api.ts";
import { deviceLabel } from "./format.ts";
import { startJob } from "./runner/client.ts";
import type { Cause, Code, Device, Job, Mark, Report, RunJob, Timing } from "./runner/messages.ts";
import { useSession } from "./session.ts";
import { recall, remember } from "./stored.ts";

export interface Run {
  /** Counts this page's runs. */
  serial: number;
  state: "idle" | "running" | "passed" | "failed" | "stopped";
  message: string;
  output: string;
  marks: Mark[];
  timings: Timing[];
  /** What was run. */
  code?: Code;
  cause?: Cause;
  device?: Device;
  javascript?: number;
}

export const IDLE: Run = { serial: 0, state: "idle", message: "", output: "", marks: [], timings: [] };

// Plain JavaScript takes seconds on some problems, so it is timed once for each problem until the page is reloaded.
const javascriptTimes = new Map<string, number>();

function advance(run: Run, report: Report): Run {
  switch (report.type) {
    case "status":
      return { ...run, message: report.text };
    case "output":
      return { ...run, output: run.output + report.text };
    case "finding":
      return { ...run, output: `${run.output}${report.text}\n`, marks: run.marks.concat(report.mark ?? []) };
    case "devices":
      return { ...run, device: report.devices.find(({ index }) => index === report.chosen) };
    case "timing":
      return { ...run, timings: [...run.timings, report.timing] };
    case "javascript":
      return { ...run, javascript: report.total };
    case "failed": {
      const { cause, message, marks } = report;
      return { ...run, state: "failed", cause, message, marks: [...run.marks, ...marks], timings: [] };
    }
    case "done":
      return run.device ? { ...run, state: "passed", message: report.note } : { ...IDLE, serial: run.serial };
  }
}

export function sameCode(a: Code | undefined, b: Code): boolean {
  return a?.script === b.script && a.kernel === b.kernel;
}

/** Only a whole run on a real device says whether an answer is right. */
function verdictOf(job: Job, { state, cause, device }: Run): LastRun | undefined {
  if (job.kind !== "run" || !["try", "measure"].includes(job.mode) || !device || cause === "setup") return undefined;
  if (state !== "passed" && state !== "failed") return undefined;
  return { verdict: state === "passed" ? "right" : "wrong", device: deviceLabel(device) };
}

export function useRunner(problem: Problem, onVerdict?: (lastRun: LastRun, code: Code) => void) {
  const { runner } = useSession();
  const [run, setRun] = useState(IDLE);
  const [devices, setDevices] = useState(() => recall<Device[]>("devices"));
  const [device, setDevice] = useState(() => recall<number>("device") ?? -1);
  const serial = useRef(0);
  const stopJob = useRef(() => {});
  useEffect(() => () => stopJob.current(), []);

  function begin(job: Job): void {
    stopJob.current();
    const javascript = javascriptTimes.get(problem.id);
    const code = job.kind === "run" ? job.code : undefined;
    let now: Run = { ...IDLE, serial: ++serial.current, state: "running", message: "Starting", javascript, code };
    setRun(now);
    stopJob.current = startJob(runner, job, (report) => {
      if (report.type === "javascript") javascriptTimes.set(problem.id, report.total);
      if (report.type === "devices") {
        setDevices(report.devices);
        remember("devices", report.devices);
      }
      now = advance(now, report);
      setRun(now);
      const lastRun = verdictOf(job, now);
      if (lastRun && code) onVerdict?.(lastRun, code);
    });
  }

  return {
    run,
    devices: devices?.filter(({ fp64 }) => fp64 || !problem.fp64),
    device,
    choose(index: number): void {
      setDevice(index);
      remember("device", index);
    },
    findDevices: () => begin({ kind: "devices" }),
    start({ script, kernel }: Code, mode: RunJob["mode"]): void {
      const javascript = mode === "measure" && !javascriptTimes.has(problem.id);
      begin({ kind: "run", problem, code: { script, kernel }, device, mode, javascript });
    },
    stop(): void {
      stopJob.current();
      setRun((last) => (last.state === "running" ? { ...last, state: "stopped", message: "" } : last));
    },
  };
}

export type Runner = ReturnType<typeof useRunner>;
