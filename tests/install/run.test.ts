import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../tools/shell.ts";
import { newUser, put } from "./user.ts";

/** A checkout whose apt, sudo and tsx only record their arguments: a test may not change the machine's packages. */
function checkout(installed: string[]) {
  const user = newUser();
  const log = join(user.root, "log");
  const script = (file: string, body: string) => put(file, `#!/bin/sh\n${body}\n`, 0o755);
  for (const file of ["run", "tools/setup.sh"]) cpSync(join(ROOT, file), user.at(file));
  put(user.at("tools/packages.txt"), "# comment\nbuild: g++ cmake\ndemo: chromium\nsite: libsodium-dev\n");
  script(user.at("node_modules/.bin/tsx"), `printf '<%s>' "$@" >>${log}`);
  script(join(user.root, "bin/dpkg-query"), `printf 'installed:%s ' ${installed.join(" ")}`);
  script(join(user.root, "bin/apt-cache"), "echo '  Candidate: 1.0'");
  script(join(user.root, "bin/apt-get"), `echo "apt-get $*" >>${log}`);
  script(join(user.root, "bin/sudo"), 'exec "$@"');
  const env = { ...user.env, PATH: `${user.env.PATH}:${process.env.PATH}` };
  return (...args: string[]) => {
    const { status, stderr } = spawnSync(user.at("run"), args, { env, encoding: "utf8" });
    return { status, stderr, log: existsSync(log) ? readFileSync(log, "utf8") : "" };
  };
}

test("./run installs only what the command lacks, and says so", () => {
  const { status, stderr, log } = checkout(["g++"])("demo");
  expect(status, stderr).toBe(0);
  expect(stderr).toBe("./run: installing with apt: cmake chromium\n");
  expect(log).toMatch(
    / update\n.* install -y --no-install-recommends cmake chromium\n<tools\/fetch-pocl.ts><tools\/demo.ts>$/,
  );
});

test("./run leaves apt alone when all is there, and passes arguments on whole", () => {
  const result = checkout(["g++", "cmake"])("install", "--profile", "a b");
  expect(result).toEqual({
    status: 0,
    stderr: "",
    log: "<tools/fetch-pocl.ts><--for-user><packaging/install.ts><--profile><a b>",
  });
});

test("./run answers an unknown command with the known ones", () => {
  const result = checkout([])("dmeo");
  expect(result).toEqual({ status: 2, stderr: expect.stringMatching(/no command 'dmeo'.*demo/s), log: "" });
});
