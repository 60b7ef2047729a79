import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { HANDLERS } from "../../client/calls/handlers/index.ts";
import { constants, expandedCalls, refused } from "../../protocol/generator/model.ts";
import { npmProgram, ROOT } from "../../tools/shell.ts";

test("every function of cl.h is offered or refused, and none is both", () => {
  const declared = readFileSync("/usr/include/CL/cl.h", "utf8").match(/^cl[A-Z]\w+/gm);
  const described = [...expandedCalls.map(({ name }) => name), ...Object.values(refused).flat()];
  expect(declared.length).toBeGreaterThan(100);
  expect(described.filter((name) => /^cl[A-Z]/.test(name) && !name.endsWith("Array")).sort()).toEqual(declared.sort());
});

test("every offered call has a handler, and every handler a call", () => {
  expect(Object.keys(HANDLERS).sort()).toEqual(expandedCalls.map(({ name }) => name).sort());
});

test("every OpenCL constant has the value of the headers", () => {
  const checks = Object.entries(constants)
    // Debian 12's headers are older than cl_ext_float_atomics.
    .filter(([name]) => /^CL_(?!SIZE_|.*_FP_ATOMIC_)/.test(name))
    .map(([name, value]) => `static_assert(${name} == ${value}LL, "${name}");`);
  const input = ["#define CL_TARGET_OPENCL_VERSION 300", "#include <CL/cl_ext.h>", ...checks].join("\n");
  expect(String(execFileSync("g++", ["-fsyntax-only", "-xc++", "-"], { input }))).toBe("");
});

test("the committed generated files are those that the description gives", () => {
  expect(String(execFileSync(npmProgram("tsx"), ["protocol/generate.ts", "--check"], { cwd: ROOT }))).toBe("");
});
