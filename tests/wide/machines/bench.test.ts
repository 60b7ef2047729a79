import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { capture, npmProgram } from "../../../tools/shell.ts";

test("the benchmark gets right results through ssh and Slurm on the slow link, and gives every ratio", async () => {
  const out = mkdtempSync(join(tmpdir(), "pagecl-bench-"));
  onTestFinished(() => rmSync(out, { recursive: true }));
  const args = ["bench/main.ts", "--machines", "--no-build", "--quick", "--out", out];
  const { ok, output } = await capture(npmProgram("tsx"), args);
  expect(ok, output).toBe(true);
  expect(readFileSync(join(out, "machines.md"), "utf8").match(/\d ×|\d round trips more/g)).toHaveLength(8);
});
