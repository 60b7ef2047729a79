/** The faults that docs/support.md lays at the drivers' door, shown by a program that has no part of PageCL in it. */
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../../tools/shell.ts";
import { DRIVERS } from "./installed.ts";

const CHECKS = [
  "reduction",
  "unoptimised-reduction",
  "cancel",
  "barriers",
  "profile",
  "link",
  "image",
  "loop",
  "features",
];
const POCL = { reduction: "256 ones sum to 1", barriers: "a command overtakes a barrier" };

test.each([
  ["PoCL 3", POCL],
  ["PoCL 7", POCL],
  ["Intel's CPU runtime", { cancel: "a cancelled command reports success" }],
  [
    "Rusticl",
    {
      profile: "profiling times are constants",
      link: expect.stringContaining("fails with -17"),
      image: "the pixels are wrong",
      loop: "a loop stops after 65535 turns",
      features: "no doubles, no out-of-order queues, work-groups of at most 32",
    },
  ],
])("%s has the faults that the manual names, and no other of these", (name, faults) => {
  const env = { PATH: process.env.PATH, XDG_CACHE_HOME: join(ROOT, "build/test-kernels"), ...DRIVERS[name]() };
  const options = { cwd: import.meta.dirname, env, encoding: "utf8" };
  const results = CHECKS.map((check) => [check, execFileSync(join(ROOT, "build/bin/driver-faults"), [check], options)]);
  const failed = results.map(([check, line]) => [check, line.trim()]).filter(([, line]) => line !== "ok");
  expect(Object.fromEntries(failed)).toEqual(faults);
});
