import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { pocl7 } from "../../../tools/pocl.ts";
import { heldBy } from "../../process/held.ts";
import { PROGRAM, User } from "../../process/host.ts";
import { openNative } from "../../process/native.ts";

const user = new User();

test("a PoCL that was installed in the user's home runs kernels, and does not tell them the user's name", async () => {
  const data = join(user.home, ".local/share/pagecl");
  const prefix = pocl7(data);
  cpSync(PROGRAM, join(data, "bin/pagecl"));
  const through = ["sh", "-c", `shift; exec ${data}/bin/pagecl "$@"`, "sh"];
  const { session, system } = await openNative(user, { through });
  expect(await system("open", "/dev/shm/data/conda/pocl7/lib/libpocl.so.2", 0)).toBeGreaterThan(0);
  expect(await system("open", "/dev/shm/data/conda/pocl7/etc/OpenCL/vendors/pocl.icd", 0)).toBeLessThan(0);
  expect(heldBy(session.host.workerPid, "/dev/shm/data/conda/pocl7/lib/libpocl")).not.toEqual([]);

  const name = basename(user.home);
  expect(heldBy(session.host.workerPid, name)).toEqual([]);
  expect(spawnSync("grep", ["-rlF", name, "lib", "share"], { cwd: prefix, encoding: "utf8" }).stdout).toBe("");
});
