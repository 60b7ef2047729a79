/** Writes everything that is derived from the API description. With `--check` it only compares. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cEntryPoints, cTables } from "./generator/c.ts";
import { cppHeader, cppTables } from "./generator/cpp.ts";
import { reference } from "./generator/reference.ts";
import { tsConstantList, tsConstants, tsHandlers, tsTables, tsTypes, tsWireCalls } from "./generator/typescript.ts";

const OUTPUTS: Record<string, string> = {
  "host/session/generated/calls.hpp": cppHeader(),
  "host/session/generated/tables.cpp": cppTables(),
  "client/calls/generated/calls.ts": tsTypes(),
  "client/calls/generated/handlers.ts": tsHandlers(),
  "client/calls/generated/tables.ts": tsTables(),
  "client/wire/generated/constants.ts": tsConstants(),
  "client/wire/generated/constant-list.ts": tsConstantList(),
  "client/wire/generated/call-names.ts": tsWireCalls(),
  "sdk/emscripten/library/generated/entry_points.c": cEntryPoints(),
  "sdk/emscripten/library/generated/tables.ts": cTables(),
  "docs/api.md": reference(),
};

for (const [name, text] of Object.entries(OUTPUTS)) {
  const path = join(import.meta.dirname, "..", name);
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`${name} is out of date: run npx tsx protocol/generate.ts`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
