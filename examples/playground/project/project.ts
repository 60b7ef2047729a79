/** Everything that the user has put into the playground. */
import sample from "../sample.cl";

export interface SourceFile {
  name: string;
  text: string;
  /** What is typed in the forms of this file's kernels, by `fieldKey`. */
  fields: Record<string, string>;
}

export interface Project {
  id: string;
  changedAt: number;
  files: SourceFile[];
  /** The file that is built. It can include the others. */
  main: string;
  kernel: string;
  global: string;
  local: string;
  options: string;
  data: File[];
  /** The source is still the sample's. */
  isSample: boolean;
  /** It came in a link or a file, and the user has not yet chosen to run it. */
  isUnreviewed: boolean;
}

export const fieldKey = (kernel: string, field: string): string => `${kernel} ${field}`;

const SAMPLE_EXPECTATION = { key: fieldKey("saxpy", "y Expect"), text: "100, 102.5, 105, 107.5" };

export function sampleProject(): Project {
  const fields = {
    [fieldKey("saxpy", "a Value")]: "2.5",
    [fieldKey("saxpy", "y Starts as")]: "100",
    [SAMPLE_EXPECTATION.key]: SAMPLE_EXPECTATION.text,
  };
  return {
    id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
    changedAt: Date.now(),
    files: [{ name: "saxpy.cl", text: sample, fields }],
    main: "saxpy.cl",
    kernel: "saxpy",
    global: "16",
    local: "",
    options: "",
    data: [],
    isSample: true,
    isUnreviewed: false,
  };
}

export function mainFile({ files, main }: Project): SourceFile {
  return files.find(({ name }) => name === main) ?? (files[0] as SourceFile);
}

/** The sample's expected values are true of the sample alone. Tells whether a field has changed. */
export function leaveSample(project: Project): boolean {
  const { fields } = mainFile(project);
  const isInherited = project.isSample && fields[SAMPLE_EXPECTATION.key] === SAMPLE_EXPECTATION.text;
  project.isSample = false;
  return isInherited && delete fields[SAMPLE_EXPECTATION.key];
}

/** Of files that came together, the one to build: it has a kernel, and no other includes it. */
export function likelyMain(added: SourceFile[], all: SourceFile[]): SourceFile | undefined {
  const included = all.flatMap(({ text }) =>
    [...text.matchAll(/#\s*include\s*["<]([^">\n]*)/g)].map(([, name]) => name),
  );
  return added.find(
    ({ name, text }) => !/\.(h|clh)$/i.test(name) && /\b(__)?kernel\b/.test(text) && !included.includes(name),
  );
}
