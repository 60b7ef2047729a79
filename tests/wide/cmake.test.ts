/** CMake alone, as a distribution uses it: no preset, no unity build and no ./run. */
import { execFile } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { hasProgram, ROOT } from "../../tools/shell.ts";

const tree = join(ROOT, "build/plain");
const run = async (program, args, env = {}) =>
  (await promisify(execFile)(program, args, { cwd: ROOT, env: { ...process.env, ...env } })).stdout;
const commands = () => JSON.parse(readFileSync(join(tree, "compile_commands.json"), "utf8"));

beforeAll(() =>
  run("cmake", [
    ...["-B", tree, "-G", "Ninja", "-DCMAKE_BUILD_TYPE=None"],
    ...["-DCMAKE_INSTALL_PREFIX=/opt/pagecl", "-DPAGECL_SYSTEM_MANIFESTS=ON"],
    ...(hasProgram("ccache") ? ["-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"] : []),
  ]),
);

test("the project forces no optimisation level", () => {
  expect(commands().length).toBeGreaterThan(50);
  expect(commands().filter(({ command }) => / -O/.test(command))).toEqual([]);
});

test("a library cannot include the headers of one that it does not link", async () => {
  const { command } = commands().find(({ file }) => file.includes("host/settings/"));
  const preprocess = (header) => {
    writeFileSync(join(tree, "probe.cpp"), `#include "${header}"\n`);
    return run("sh", ["-c", `${command.replace(/ -o .*/, "")} -E -o /dev/null build/plain/probe.cpp`]);
  };
  await preprocess("os/files.hpp");
  await expect(preprocess("wire/frame.hpp")).rejects.toThrow("No such file");
});

test("each file compiles alone, CTest passes, and the installed host is the one that its manifests name", async () => {
  await run("cmake", ["--build", tree, "--parallel", "2"]);
  expect(await run("ctest", ["--test-dir", tree, "--no-tests=error"])).toContain("100% tests passed");

  const stage = join(tree, "stage");
  rmSync(stage, { recursive: true, force: true });
  await run("cmake", ["--install", tree], { DESTDIR: stage });
  for (const folder of ["etc/chromium", "usr/lib/mozilla"]) {
    const { path } = JSON.parse(
      readFileSync(join(stage, folder, "native-messaging-hosts/org.pagecl.host.json"), "utf8"),
    );
    expect(await run(join(stage, path), ["--version"])).toMatch(/^pagecl \d/);
  }
  expect(existsSync(join(stage, "opt/pagecl/share/pagecl/extension/chromium/manifest.json"))).toBe(true);
});
