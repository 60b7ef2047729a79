/** The client's types and tables. */
import {
  type Argument,
  arrays,
  BANNER,
  type Call,
  constants,
  expandedCalls,
  info,
  objectTypes,
  publicCalls,
  refused,
  wireCalls,
} from "./model.ts";

const TYPES: Record<string, string> = {
  ...objectTypes("ts"),
  newEvent: "CLEvent",
  waitList: "readonly CLEvent[]",
  int: "number",
  uint: "number",
  ulong: "number",
  size: "number",
  flags: "number",
  bool: "boolean",
  ints: "number[]",
  sizes: "number[]",
  ulongs: "number[]",
  triple: "number[]",
  color: "number[]",
  properties: "(number | CLPlatform)[]",
  source: "string | readonly string[]",
  data: "HostData",
  transferData: "TransferData",
  bytes: "HostData",
  values: "ArrayLike<number | bigint>",
  argument: "ArgumentValue",
  callback: "Callback",
  format: "ImageFormat",
  imageDescription: "ImageDescription",
  bufferRegion: "BufferRegion",
  mapping: "ArrayBuffer",
  imageMapping: "ImageMapping",
  timers: "Timers",
  versions: "NameVersion[]",
  parameter: "KernelParameter",
};

/** What a page may pass, where that is wider than what a handler gets. */
const ACCEPTED: Record<string, string> = {
  bool: "boolean | number",
  ints: "ArrayLike<number>",
  sizes: "ArrayLike<number>",
  triple: "ArrayLike<number>",
  color: "ArrayLike<number>",
};

export function typeName(type: string): string {
  return type.replace(/\w+/, (word) => TYPES[word] ?? word).replace("|null", " | null");
}

export function parameter({ name, type, optional, nullable }: Argument): string {
  const accepted = ACCEPTED[type] ?? `${type.endsWith("[]") ? "readonly " : ""}${typeName(type)}`;
  return `${name}${optional ? "?" : ""}: ${accepted}${nullable ? " | null" : ""}`;
}

function method(call: Call, wrap: (result: string) => string): string {
  const doc = call.doc ? `  /** ${call.doc} */\n` : "";
  const generic = call.info ? `<Name extends keyof ${call.info}Info>` : "";
  const list = call.args.map((a) => (call.info && a.name === "name" ? "name: Name" : parameter(a))).join(", ");
  const result = call.info ? `${call.info}Info[Name]` : typeName(call.returns ?? "number");
  // A bare typed array may be a view of shared memory, which `Blob` and the like refuse.
  return `${doc}  ${call.name}${generic}(${list}): ${wrap(result.replace(/Array$/, "Array<ArrayBuffer>"))};\n`;
}

function handler(call: Call): string {
  const list = call.args.map((a) => `${a.name}: ${typeName(a.type)}${a.nullable ? " | null" : ""}`);
  const result = call.info ? "unknown" : typeName(call.returns ?? "unknown");
  return `  ${call.name}(${["client: Client", ...list].join(", ")}): Result<${result}>;\n`;
}

function infoInterface([group, types]: [string, Record<string, string[]>]): string {
  const fields = Object.entries(types).flatMap(([type, names]) =>
    names.map((name) => `  /** ${name} */\n  ${constants[name]}: ${typeName(type)};\n`),
  );
  return `export interface ${group}Info {\n${fields.join("")}}\n`;
}

const HANDLES = Object.values(objectTypes("ts")).sort().join(", ");
const VALUES = "BufferRegion, Callback, HostData, ImageFormat, ImageMapping, KernelParameter, TransferData";

export function tsTypes(): string {
  return `// ${BANNER}
import type { ArgumentValue, ImageDescription } from "../descriptions.ts";
import type { ${HANDLES} } from "../handles.ts";
import type { ${VALUES}, NameVersion, Timers } from "../values.ts";

${Object.entries(info).map(infoInterface).join("\n")}
export interface BlockingCalls {
${expandedCalls.map((call) => method(call, (result) => result)).join("")}}

export interface AsyncCalls {
${expandedCalls.map((call) => method(call, (result) => `Promise<${result}>`)).join("")}}
`;
}

export function tsHandlers(): string {
  return `// ${BANNER}
import type { Client } from "../client.ts";
import type { ArgumentValue, ImageDescription } from "../descriptions.ts";
import type { ${HANDLES} } from "../handles.ts";
import type { Result } from "../../session/pending.ts";
import type { ${VALUES}, Timers } from "../values.ts";

/** What implements each call, given checked arguments. */
export interface Handlers {
${expandedCalls.map(handler).join("")}}
`;
}

export function tsWireCalls(): string {
  return `// ${BANNER}
export type WireCall =${wireCalls.map((call) => `\n  | "${call.name}"`).join("")};
`;
}

export function tsTables(): string {
  const signature = (call: Call): string =>
    call.args.map((a) => `${a.name}:${a.type}${a.optional ? ":optional" : a.nullable ? ":null" : ""}`).join(" ");
  const written = ({ args, enqueues, writes }: Call): string =>
    enqueues ? `, ${args.findIndex(({ name }) => name === writes)}` : "";
  const rows = publicCalls.map(
    (call) => `  "${call.name}": ["${signature(call)}", ${!call.returns && !call.info}${written(call)}],\n`,
  );
  return `// ${BANNER}

/**
 * Each call's arguments, and whether its result is a status. A command also has the place of the memory that it writes,
 * or -1. A \`*\` stands for each of \`ARRAY_KINDS\`.
 */
export const CALLS: Record<string, [string, boolean, number?]> = {
${rows.join("")}};

export const ARRAY_KINDS = ${JSON.stringify(arrays)} as const;

/** Calls that are not offered, by the reason. */
export const REFUSED: Record<string, string[]> = ${JSON.stringify(refused, null, 2)};
`;
}

/** One export each, so that the bundler writes the number where the client uses the name. */
export function tsConstants(): string {
  const lines = Object.entries(constants).map(([name, value]) => `export const ${name} = ${value};\n`);
  return `// ${BANNER}\n${lines.join("")}`;
}

/** One string is much quicker to skip than an object, and most pages never run the script that holds it. */
export function tsConstantList(): string {
  return `// ${BANNER}\nexport const CONSTANTS_JSON: string = '${JSON.stringify(constants)}';\n`;
}
