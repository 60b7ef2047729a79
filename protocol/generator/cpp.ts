/** The host's argument structs, handler declarations and tables. */
import { type Argument, BANNER, type Call, constants, info, objectTypes, wireCalls } from "./model.ts";

const TYPES: Record<string, string> = {
  ...objectTypes("cpp"),
  id: "NewId",
  newEvent: "NewId",
  waitList: "WaitList",
  bool: "bool",
  int: "std::int32_t",
  uint: "std::uint32_t",
  size: "std::uint64_t",
  flags: "std::uint64_t",
  ints: "std::vector<std::int64_t>",
  sizes: "std::vector<std::size_t>",
  triple: "opencl::Triple",
  color: "std::array<double, 4>",
  string: "std::string",
  bytes: "wire::Bytes",
};
/** For each value of `uses`: the handler's first parameter, and the argument for it. */
const USES: Record<string, [string, string]> = {
  objects: ["Objects& objects, ", "state.objects, "],
  state: ["State& state, ", "state, "],
};
const INFO_TYPES = ["uint", "int", "ulong", "size", "bool", "string", "sizes", "versions"];

const upper = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
const lower = (word: string): string => word.charAt(0).toLowerCase() + word.slice(1);
const structOf = (call: Call): string => upper(call.name.replace(/^cl(?=[A-Z])/, ""));

function typeOf({ type }: Argument): string {
  const element = TYPES[type.replace("[]", "")];
  if (!element) throw new Error(`the type ${type} cannot cross the wire`);
  return type.endsWith("[]") ? `std::vector<${element}>` : element;
}

function declaration(call: Call): string {
  const fields = call.args.map((argument) => `  ${typeOf(argument)} ${argument.name};\n`).join("");
  const struct = structOf(call);
  return `struct ${struct} {\n${fields}};\n${call.enqueues ? "Plan" : "Outcome"} ${lower(struct)}(${USES[call.uses ?? ""]?.[0] ?? ""}const ${struct}& call);\n`;
}

/** The fields of `Places`. */
function places({ args, writes, setsArgument }: Call): number[] {
  const tests: ((argument: Argument) => boolean)[] = [
    ({ type }) => type === "context",
    ({ type }) => type === "queue",
    ({ type }) => type === "kernel",
    ({ name }) => name === "index" && setsArgument === true,
    ({ name, type }) => type === "mem" && name !== writes,
    ({ name }) => name === writes,
    ({ type }) => type === "waitList",
    ({ type }) => type === "id" || type === "newEvent",
  ];
  return tests.map((test) => args.findIndex(test));
}

function row(call: Call): string {
  const reads = call.args.map((a) => `\n           in.${a.nullable ? "nullable" : "next"}<${typeOf(a)}>("${a.name}")`);
  const struct = `calls::${structOf(call)}`;
  const handler = `calls::${lower(structOf(call))}(${USES[call.uses ?? ""]?.[1] ?? ""}`;
  const start = call.enqueues ? `planCommand(state, [&](const ${struct}& call) { return ${handler}call); }, ` : handler;
  const body = `[]([[maybe_unused]] State& state, [[maybe_unused]] Arguments& in) {
       return ${start}${struct}{${reads.join(",")}});
     }`;
  return `    {"${call.name}", ${call.args.length}, {${places(call).join(", ")}}, ${call.allocates ?? false},
     ${call.enqueues ? `nullptr, ${body}` : `${body}, nullptr`}},\n`;
}

export function cppHeader(): string {
  return `// ${BANNER}
// clang-format off
#pragma once

#include "session/decoding/arguments.hpp"
#include "session/scheduling/plan.hpp"

namespace pagecl::session::calls {

${wireCalls.map(declaration).join("\n")}
}  // namespace pagecl::session::calls
`;
}

export function cppTables(): string {
  const groups = wireCalls.flatMap((call) => call.info ?? []);
  const queries = groups.flatMap((group) =>
    INFO_TYPES.flatMap((type) =>
      (info[group]?.[type] ?? []).map(
        (name) => `    {"${group}", ${constants[name]}, "${name}", InfoType::as${upper(type)}},\n`,
      ),
    ),
  );
  return `// ${BANNER}
// clang-format off
#include "session/generated/calls.hpp"
#include "session/decoding/tables.hpp"

namespace pagecl::session {

std::span<const CallRow> callRows() {
  static constexpr CallRow rows[] = {
${wireCalls.map(row).join("")}  };
  return rows;
}

std::span<const InfoRow> infoRows() {
  static constexpr InfoRow rows[] = {
${queries.join("")}  };
  return rows;
}

}  // namespace pagecl::session
`;
}
