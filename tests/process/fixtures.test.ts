import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { ROOT } from "../../tools/shell.ts";

const FIXTURES = join(ROOT, "tests/fixtures");
const home = mkdtempSync(join(tmpdir(), "pagecl-fixtures-"));
afterAll(() => rmSync(home, { recursive: true }));

describe.each([
  ["PoCL", []],
  ["Oclgrind, with no invalid access,", ["--check"]],
])("on %s", (_, flags) => {
  test.each(readdirSync(FIXTURES))("%s gets the expected reply to each step", (name) => {
    const file = join(FIXTURES, name);
    const run = spawnSync(join(ROOT, "build/bin/pagecl"), ["replay", file, ...flags], {
      env: { HOME: home },
      encoding: "utf8",
    });
    expect([run.status, run.stderr]).toEqual([0, ""]);
    expect(run.stdout.trimEnd().split("\n")).toHaveLength(JSON.parse(readFileSync(file, "utf8")).steps.length);
  });
});
