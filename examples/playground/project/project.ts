/** Everything that the user has put into the playground. */
import type { DataFiles } from "../data/files.ts";
import sample from "../sample.cl";

export interface SourceFile {
  name: string;
  text: string;
  /** The name that the file had when it was dropped on the page. */
  droppedAs?: string;
  /** What is typed in the forms of this file's kernels, by `fieldKey`. */
  fields: Record<string, string>;
}

export interface Project extends DataFiles {
  id: string;
  changedAt: number;
  files: SourceFile[];
  /** The file that is built. It can include the others. */
  main: string;
  kernel: string;
  global: string;
  local: string;
  options: string;
  /** The source is still the sample's. */
  isSample: boolean;
  /** It came in a link or a file, and the user has not yet chosen to run it. */
  isUnreviewed: boolean;
}

export const fieldKey = (kernel: string, field: string): string => `${kernel} ${field}`;

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** For a project of version 1, which records no answers. */
export function settledReadings(data: File[]): Project["readings"] {
  return Object.fromEntries(data.map(({ name }) => [name, { isSettled: true }]));
}

const SAMPLE_EXPECTATION = { key: fieldKey("saxpy", "y Expect"), text: "100, 102.5, 105, 107.5" };

export function sampleProject(): Project {
  const fields = {
    [fieldKey("saxpy", "a Value")]: "2.5",
    [fieldKey("saxpy", "y Starts as")]: "100",
    [SAMPLE_EXPECTATION.key]: SAMPLE_EXPECTATION.text,
  };
  return {
    id: newId(),
    changedAt: Date.now(),
    files: [{ name: "saxpy.cl", text: sample, fields }],
    main: "saxpy.cl",
    kernel: "saxpy",
    global: "16",
    local: "",
    options: "",
    data: [],
    readings: {},
    isSample: true,
    isUnreviewed: false,
  };
}

export function mainFile({ files, main }: Project): SourceFile {
  return files.find(({ name }) => name === main) ?? (files[0] as SourceFile);
}

/** The sample's expected values are true of the sample alone. */
export function leaveSample(project: Project): void {
  const { fields } = mainFile(project);
  if (project.isSample && fields[SAMPLE_EXPECTATION.key] === SAMPLE_EXPECTATION.text)
    delete fields[SAMPLE_EXPECTATION.key];
  project.isSample = false;
}
