import { expect, test } from "vitest";
import { capture, npmProgram } from "../../../tools/shell.ts";

const demo = (...args) =>
  capture(npmProgram("tsx"), ["tools/demo.ts", "--no-build", ...args], { DISPLAY: "", WAYLAND_DISPLAY: "" });

test("without a display, the demo runs the 500 × 500 matrix power in Chromium and prints its table", async () => {
  const { ok, output } = await demo();
  expect(output).toMatch(/✓ (\d+) of \1 results for 500 × 500 agree/);
  expect(output).toContain("Shared-file lane");
  expect(output.match(/^(JavaScript|One work-item|Tuned).* ms .*×/gm)).toHaveLength(5);
  expect(ok).toBe(true);
});

test("the demo refuses an unknown browser and names those that it takes", async () => {
  expect(await demo("--browser", "safari")).toEqual({
    ok: false,
    output: '--browser takes chromium or firefox, not "safari".\n',
  });
});
