/** A project as one JSON file, and as a link that holds the same JSON compressed. */
import { type Project, type SourceFile, sampleProject, settledReadings } from "./project.ts";

declare global {
  /** Both browsers have these, and TypeScript's library does not yet. */
  interface Uint8Array {
    toBase64(options?: { alphabet: "base64url" }): string;
  }
  interface Uint8ArrayConstructor {
    fromBase64(text: string, options?: { alphabet: "base64url" }): Uint8Array<ArrayBuffer>;
  }
}

const FORMAT = { format: "pagecl-playground", version: 2 };
const SETTINGS = ["main", "kernel", "global", "local", "options"] as const;
export const LINK_PREFIX = "#project=";
/** Firefox opens no address of more than 1 MiB. */
const MOST_LINK_CHARACTERS = 1_000_000;
const MOST_LINK_BYTES = 64 * 2 ** 20;
const TOO_LARGE = "This project is too large for a link. Export it as a file instead.";

export async function toJson(project: Project): Promise<string> {
  const encode = async (file: File) => ({
    name: file.name,
    base64: new Uint8Array(await file.arrayBuffer()).toBase64(),
  });
  const settings = Object.fromEntries(SETTINGS.map((name) => [name, project[name]]));
  return JSON.stringify({
    ...FORMAT,
    ...settings,
    files: project.files,
    readings: project.readings,
    data: await Promise.all(project.data.map(encode)),
  });
}

function textIn(object: unknown, key: string): string {
  const value: unknown = Reflect.get(Object(object), key);
  if (typeof value !== "string") throw new Error(`"${key}" is missing or is not text`);
  return value;
}

function listIn(object: unknown, key: string): unknown[] {
  const value: unknown = Reflect.get(Object(object), key);
  if (!Array.isArray(value)) throw new Error(`"${key}" is missing or is not a list`);
  return value;
}

function sourceFile(given: unknown): SourceFile {
  const fields: unknown = Reflect.get(Object(given), "fields");
  const entries = Object.keys(Object(fields)).map((key) => [key, textIn(fields, key)]);
  return { name: textIn(given, "name"), text: textIn(given, "text"), fields: Object.fromEntries(entries) };
}

function readingsIn(given: unknown): Project["readings"] {
  const answersIn = (reading: unknown) => Object.entries(Object(reading)).filter(([, it]) => typeof it === "boolean");
  return Object.fromEntries(
    Object.entries(Object(given)).map(([name, it]) => [name, Object.fromEntries(answersIn(it))]),
  );
}

/** Only known fields are taken, since the text may be a stranger's. `origin` names it in errors. */
export function fromJson(json: string, origin: string): Project {
  try {
    const given: Record<string, unknown> = Object(JSON.parse(json));
    if (given.format !== FORMAT.format) throw new Error("it was not made by this playground");
    if (given.version !== 1 && given.version !== FORMAT.version)
      throw new Error("it was made by a later version of the playground");
    const project = { ...sampleProject(), isSample: false, isUnreviewed: true };
    for (const name of SETTINGS) project[name] = textIn(given, name);
    project.files = listIn(given, "files").map(sourceFile);
    project.data = listIn(given, "data").map(
      (it) => new File([Uint8Array.fromBase64(textIn(it, "base64"))], textIn(it, "name")),
    );
    project.readings = given.version === 1 ? settledReadings(project.data) : readingsIn(given.readings);
    if (!project.files.some(({ name }) => name === project.main)) throw new Error("the file to build is missing");
    if (new Set(project.files.map(({ name }) => name)).size < project.files.length)
      throw new Error("two files have one name");
    return project;
  } catch (error) {
    throw new Error(`${origin} cannot be opened: ${(error as Error).message}.`);
  }
}

/** The project is in the fragment, which a browser does not send to the server. */
export async function toLink(project: Project): Promise<string> {
  if (project.data.reduce((sum, { size }) => sum + size, 0) > MOST_LINK_BYTES) throw new Error(TOO_LARGE);
  const json = new Blob([await toJson(project)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).bytes();
  const link = location.origin + location.pathname + LINK_PREFIX + packed.toBase64({ alphabet: "base64url" });
  if (link.length > MOST_LINK_CHARACTERS || json.size > MOST_LINK_BYTES) throw new Error(TOO_LARGE);
  return link;
}

async function unpack(fragment: string): Promise<string> {
  const base64 = decodeURIComponent(fragment.slice(LINK_PREFIX.length));
  const packed = new Blob([Uint8Array.fromBase64(base64, { alphabet: "base64url" })]).stream();
  let json = "";
  for await (const text of packed
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream())) {
    json += text;
    if (json.length > MOST_LINK_BYTES) throw new Error(TOO_LARGE);
  }
  return json;
}

export async function fromLink(fragment: string): Promise<Project> {
  const json = await unpack(fragment).catch(() => {
    throw new Error("This link cannot be opened. It may have been cut short on its way; ask for the exported file.");
  });
  return fromJson(json, "This link");
}
