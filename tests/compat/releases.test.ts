/** What each release wrote or accepted still works. `record.ts` adds a release's folder; `site.test.ts` has the site's part. */
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { nodeClient } from "../model/node-client.ts";
import { PROTOCOL, User } from "../process/host.ts";
import { RELEASES } from "./releases.ts";

const withBinaries = RELEASES.filter((release) => existsSync(join(import.meta.dirname, release, "binaries")));
const user = new User();

describe.each(RELEASES)("release %s", (release) => {
  const path = (name) => join(import.meta.dirname, release, name);

  test("its settings open whole, decide as they did, and survive a change", async () => {
    const kept = JSON.parse(readFileSync(path("settings.json"), "utf8"));
    copyFileSync(path("settings.json"), user.settingsFile);
    expect(await user.start().send({ type: "getSettings", protocol: PROTOCOL }).next()).toMatchObject({
      settings: kept,
      error: "",
    });
    for (const { origin, top, access } of kept.sites) {
      const ready = { type: "ready", lane: kept.lane, blockingSeconds: kept.limits.blockingSeconds };
      expect(await user.start().hello({ origin, top }).next()).toMatchObject(
        access === "allow" ? ready : { name: "PAGECL_NOT_ALLOWED" },
      );
    }
    expect(user.run(["allow", "https://new.example"]).status).toBe(0);
    expect(user.settings).toMatchObject({ ...kept, sites: expect.arrayContaining(kept.sites) });
  });
});

test.each(withBinaries)("the program binaries of release %s load, link and run", async (release) => {
  const cl = await nodeClient();
  onTestFinished(() => cl.close());
  const gpu = await cl.open();
  const [object, library, executable] = ["object", "library", "executable"].map((name) => {
    const binary = readFileSync(join(import.meta.dirname, release, "binaries", name));
    return cl.clCreateProgramWithBinary(gpu.context, [gpu.device.handle], [binary]);
  });
  expect(cl.clBuildProgram(executable)).toBe(cl.CL_SUCCESS);
  for (const program of [executable, cl.clLinkProgram(gpu.context, null, "", [object, library])]) {
    const put = cl.clCreateKernel(program, "put");
    const x = gpu.buffer(Int32Array, 1);
    cl.clSetKernelArg(put, 0, x.handle);
    cl.clEnqueueNDRangeKernel(gpu.queue, put, 1, null, [1], null);
    expect([...(await x.read())]).toEqual([42]);
  }
});

// tests/process/fixtures.test.ts replays these files, so they must not be edited to suit a later host.
test("the released fixtures of version 1 are as they were", () => {
  const hash = createHash("sha256");
  for (const name of ["arguments", "errors", "events", "images", "linking", "regions", "scale"]) {
    hash.update(readFileSync(join(import.meta.dirname, `../fixtures/${name}.json`)));
  }
  expect(hash.digest("hex")).toBe("429842f4007c08c9d676f78faa48b0490e37aea2defbb5c94973c709a3c5918a");
});
