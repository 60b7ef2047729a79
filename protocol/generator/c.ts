/** libOpenCL's entry points, and the tables by which its JavaScript reads their arguments. */
import { BANNER, type Call, constants, info, objectTypes, publicCalls } from "./model.ts";

const HANDLES = objectTypes("c");
const lists = Object.entries(HANDLES).map(([kind, type]) => [`${kind}[]`, `cl_uint, const ${type}*`]);

/** The C parameters that stand for each type of argument. */
const PARAMETERS: Record<string, string> = {
  ...HANDLES,
  ...Object.fromEntries(lists),
  waitList: "cl_uint, const cl_event*",
  newEvent: "cl_event*",
  int: "cl_int",
  uint: "cl_uint",
  bool: "cl_bool",
  size: "size_t",
  flags: "cl_bitfield",
  string: "const char*",
  triple: "const size_t*",
  sizes: "const size_t*",
  ints: "const cl_ulong*",
  properties: "const cl_context_properties*",
  partition: "const cl_device_partition_property*",
  format: "const cl_image_format*",
  imageDescription: "const cl_image_desc*",
  bufferRegion: "const void*",
  transferData: "void*",
  constData: "const void*",
  data: "void*",
  color: "const void*",
  bytes: "const void*, size_t",
  argument: "size_t, const void*",
  source: "cl_uint, const char**, const size_t*",
  "data[]": "const size_t*, const unsigned char**, cl_int*",
  "string[]": "const char**",
  pitch: "size_t*",
  timer: "cl_ulong*",
  contextError: "ContextErrorCallback, void*",
  contextCallback: "ContextCallback, void*",
  memCallback: "MemCallback, void*",
  programCallback: "ProgramCallback, void*",
  eventCallback: "EventCallback, void*",
};

/** The types of arguments that C has in another form. "" leaves one out, and `more` adds some after the others. */
const DIFFERENCES: Record<string, Record<string, string>> = {
  clCreateSubDevices: { properties: "partition" },
  clGetDeviceAndHostTimer: { more: "timer timer" },
  clGetHostTimer: { more: "timer" },
  clCreateContext: { notify: "contextError" },
  clCreateContextFromType: { notify: "contextError" },
  clSetContextDestructorCallback: { notify: "contextCallback" },
  clSetMemObjectDestructorCallback: { notify: "memCallback" },
  clBuildProgram: { notify: "programCallback", headers: "", headerNames: "" },
  clCompileProgram: { notify: "programCallback" },
  clLinkProgram: { notify: "programCallback" },
  clGetKernelSubGroupInfo: { input: "argument" },
  clEnqueueMapImage: { region: "triple pitch pitch" },
  clSetEventCallback: { notify: "eventCallback" },
};

const calls = publicCalls.filter(({ name }) => /^cl\w+$/.test(name));

function typesOf({ name, args, writes }: Call): string[] {
  const differences = DIFFERENCES[name] ?? {};
  const types = args.map((a) => differences[a.name] ?? (a.type === "transferData" && writes ? "constData" : a.type));
  return [...types, differences.more ?? ""].join(" ").split(" ").filter(Boolean);
}

/** How the result gets back: its name in the table, the C parameters that it adds, and the function's own type. */
function resultOf({ info: group, returns = "" }: Call): [string, string, string] {
  if (group) return [`info:${group}`, "size_t, void*, size_t*", "cl_int"];
  if (returns === "mapping" || returns === "imageMapping") return ["pointer", "cl_int*", "void*"];
  if (returns in HANDLES) return [`object:${returns}`, "cl_int*", HANDLES[returns] as string];
  const element = returns.replace("[]", "");
  if (element === returns) return [returns ? "written" : "status", "", "cl_int"];
  return [`list:${element}`, `cl_uint, ${HANDLES[element] ?? "cl_image_format"}*, cl_uint*`, "cl_int"];
}

function entryPoint(call: Call, number: number): string {
  const [, more, result] = resultOf(call);
  const own = typesOf(call).map((type) => PARAMETERS[type] ?? `#error no C form for ${type}`);
  const types = [...own, more].join(", ").split(", ").filter(Boolean);
  const parameters = types.map((type, at) => `${type} a${at}`).join(", ") || "void";
  const values = types.map((type, at) => (type === "cl_bitfield" ? `a${at}` : `(uintptr_t)a${at}`)).join(", ") || "0";
  return `${result} ${call.name}(${parameters}) {
  return (${result})pagecl_call(${number}, (const uint64_t[]){${values}}, ${types.length});
}
`;
}

export function cEntryPoints(): string {
  return `// ${BANNER}
// clang-format off
#include "call.h"

${calls.map(entryPoint).join("\n")}`;
}

export function cTables(): string {
  const rows = calls.map((call) => `  ${JSON.stringify([call.name, typesOf(call), resultOf(call)[0]])},\n`);
  const queries = Object.entries(info).map(([group, types]) => {
    const fields = Object.entries(types).flatMap(([type, names]) =>
      names.map((name) => `    ${constants[name]}: "${name.endsWith("_REFERENCE_COUNT") ? "references" : type}",\n`),
    );
    return `  ${group}: {\n${fields.join("")}  },\n`;
  });
  const union = (names: string[]): string => names.map((name) => `\n  | "${name}"`).join("");
  return `// ${BANNER}
export type ArgumentType =${union([...new Set(calls.flatMap(typesOf))])};

export type EntryPoint =${union(calls.map(({ name }) => name))};

/** By the number that each entry point passes: its name, the types of its arguments, and the form of its result. */
export const ENTRY_POINTS: [EntryPoint, ArgumentType[], string][] = [
${rows.join("")}];

/** The type of each query's answer. */
export const QUERIES: Record<string, Record<number, string>> = {
${queries.join("")}};
`;
}
