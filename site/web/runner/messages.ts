/** What passes between the site's page, the harness in the runner's frame, and an answer's Worker. Types only. */

export interface Device {
  index: number;
  type: string;
  vendor: string;
  name: string;
  platform: string;
  driver: string;
  computeUnits: number;
  clockMHz: number;
  fp64: boolean;
}

export interface Code {
  script: string;
  kernel: string;
}

export interface RunJob {
  kind: "run";
  problem: { module: string; fp64: boolean; timeLimitSeconds: number };
  code: Code;
  /** An index in the list of devices, or -1 for the best that suits the problem. */
  device: number;
  /** `try`: one timed call. `checked`: a small input on Oclgrind. `measure`: three. `sweep`: one for each split. */
  mode: "try" | "checked" | "measure" | "sweep";
  /** Also time the problem's plain JavaScript. */
  javascript: boolean;
}

export type Job = RunJob | { kind: "devices" };

/** Milliseconds. */
export interface Timing {
  pieces?: number;
  core: number;
  copy: number;
  total: number;
}

export interface Mark {
  file: keyof Code;
  severity: "error" | "warning";
  line: number;
  column: number;
  message: string;
}

/** What the Worker tells. It runs the answer, so none of it is trusted. */
export type WorkerReport =
  | { type: "loaded" }
  | { type: "result"; output: ArrayLike<number>; readPieces: boolean }
  | { type: "output"; text: string }
  | { type: "finding"; text: string; mark?: Mark }
  | { type: "failed"; message: string; marks: Mark[] };

export type WorkerOrder =
  { type: "load"; code: Code; opencl: boolean } | { type: "solve"; input: object; pieces: number | undefined };

/** What the harness tells the page. A job ends with `done` or `failed`. */
export type Report =
  | Extract<WorkerReport, { type: "output" | "finding" | "failed" }>
  | { type: "devices"; devices: Device[]; chosen: number }
  | { type: "status"; text: string }
  | { type: "timing"; timing: Timing }
  | { type: "javascript"; total: number }
  | { type: "done"; note: string };
