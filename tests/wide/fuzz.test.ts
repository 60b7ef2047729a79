import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { fuzzCommand } from "../fuzz/command.ts";
import { TARGETS } from "../fuzz/seeds.ts";

const RUNS = { framing: 3_000, rings: 2_000, session: 60 };

test.each(TARGETS)("the %s survives the fixtures and their first mutations under ASan and UBSan", async (target) => {
  const folder = mkdtempSync(join(tmpdir(), "pagecl-fuzz-"));
  const { program, args, env } = fuzzCommand(target, folder, ["-seed=1", `-runs=${RUNS[target]}`]);
  const { stderr } = await promisify(execFile)(program, args, { env, maxBuffer: 64 << 20 });
  expect(stderr).toMatch(/seed corpus: files: [1-9]/);
  expect(stderr).toMatch(/Done \d+ runs/);
  rmSync(folder, { recursive: true });
});
