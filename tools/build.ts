/**
 * `./run build [--with OPTION]... [--quick] [--sanitized] [--web] [--emscripten] [--built-in] [TARGET]...`
 *
 * Builds the host and everything for the browser. With CMake targets it builds only those, and with `--web` only
 * what is for the browser. `--with TESTS` turns on the CMake option `PAGECL_TESTS`, and so on. `--quick` leaves
 * the C++ unoptimised until the next build without it. `--emscripten` installs Emscripten, after which each build also
 * compiles the gallery's C example. After `--built-in`, which installs it too, each build includes the built-in devices.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { turnOnBuiltIn } from "../sdk/built-in/build.ts";
import { compile, configure, SANITIZED } from "./cmake.ts";
import { emscriptenEnv } from "./emscripten.ts";
import { npmProgram, ROOT, run } from "./shell.ts";

const WEB_PARTS = ["extension", "sdk", "examples", "site"];

const { values, positionals: targets } = parseArgs({
  allowPositionals: true,
  options: {
    with: { type: "string", multiple: true },
    quick: { type: "boolean" },
    sanitized: { type: "boolean" },
    emscripten: { type: "boolean" },
    "built-in": { type: "boolean" },
    web: { type: "boolean" },
  },
});

if (values.emscripten) emscriptenEnv();
if (values["built-in"]) await turnOnBuiltIn();
if (targets.length === 0) {
  const scripts = WEB_PARTS.map((part) => join(ROOT, part, "build.ts")).filter(existsSync);
  for (const script of scripts) run(npmProgram("tsx"), [script]);
}
if (!values.web) {
  const tree = values.sanitized ? SANITIZED : "build";
  configure(tree, values.with, values.quick);
  compile(tree, targets);
}
