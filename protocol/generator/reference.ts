/** docs/api.md. */
import { arrays, BANNER, type Call, constants, info, refused, sections } from "./model.ts";
import { parameter, typeName } from "./typescript.ts";

const code = (text: string): string => `\`${text.replaceAll("|", "\\|")}\``;
const codes = (names: string[]): string => names.map(code).join(", ");

function callRow(call: Call): string {
  const own = call.enqueues ? call.args.slice(0, -2) : call.args;
  const list = [...own.map(parameter), ...(call.enqueues ? ["…"] : [])].join(", ");
  const query = `[by name](#${call.info?.toLowerCase()}-queries)`;
  const result = call.info ? query : call.returns ? code(typeName(call.returns)) : "status";
  return `| **${code(call.name)}**${code(`(${list})`)} | ${result} | ${call.doc ?? ""} |\n`;
}

function infoTable([group, types]: [string, Record<string, string[]>]): string {
  // Several of OpenCL's types are one type in JavaScript.
  const byType: Record<string, string[]> = {};
  for (const [type, names] of Object.entries(types))
    byType[typeName(type)] = [...(byType[typeName(type)] ?? []), ...names];
  const rows = Object.entries(byType).map(([type, names]) => `| ${code(type)} | ${codes(names)} |\n`);
  return `### ${group} queries\n\n| result | names |\n| --- | --- |\n${rows.join("")}`;
}

export function reference(): string {
  const tables = sections.map(
    ([title, calls]) => `## ${title}\n\n| call | result | notes |\n| --- | --- | --- |\n${calls.map(callRow).join("")}`,
  );
  const refusals = Object.entries(refused).map(([reason, names]) => `| ${codes(names)} | ${reason} |\n`);
  return `<!-- ${BANNER} -->
# API reference

This page lists OpenCL's functions as \`cl\` offers them. Each blocks on \`cl\`, and returns a Promise on \`cl.async\`.
[The C-named calls](c-named-calls.md) has a whole program and says how C's types look in JavaScript, [Errors](errors.md)
explains failures, and the [guide](guide.md#launching) says what a kernel's arguments may be.

- \`…\` stands for \`waitList?: CLEvent[] | null, event?: CLEvent | null\`.
- \`*\` stands for each of ${codes(arrays)}.
- A call whose result is "status" returns an OpenCL code. Any other call throws a \`CLError\` if it fails.
- \`cl\` has ${Object.keys(constants).length} constants: OpenCL's, an element size such as \`CL_SIZE_FLOAT32\` for each kind of array, and the
  error codes ${codes(Object.keys(constants).filter((name) => name.startsWith("PAGECL_")))}.

${tables.join("\n")}
## Refused calls

These throw \`PAGECL_REFUSED\`, as does the flag \`CL_MEM_USE_HOST_PTR\`. A device's queries report their features as
[absent](c-named-calls.md#what-a-device-reports).

| calls | reason |
| --- | --- |
${refusals.join("")}
## Queries

${Object.entries(info).map(infoTable).join("\n")}`;
}
