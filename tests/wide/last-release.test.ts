/** The host and the extension are updated apart, so each must work with the other's last release. */
import { execFileSync, execSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launch } from "../../tools/browser/launch.ts";
import { serve } from "../../tools/browser/serve.ts";
import { ROOT } from "../../tools/shell.ts";
import { lost, machine, outcome } from "../machines/machine.ts";
import { nodeClient } from "../model/node-client.ts";
import { programs } from "../model/programs.ts";
import { openWorld, runProgram } from "../model/run.ts";
import { User } from "../process/host.ts";

const LAST_RELEASE = "62a47cc";
const release = join(ROOT, "build/releases", LAST_RELEASE);

beforeAll(() => {
  if (existsSync(join(release, "build/bin/pagecl"))) return;
  mkdirSync(release, { recursive: true });
  const build = "cmake -B build -G Ninja --log-level=WARNING && ninja -C build pagecl";
  execSync(`git -C "$ROOT" archive ${LAST_RELEASE} | tar -x && ${build}`, {
    cwd: release,
    env: { ...process.env, ROOT },
  });
}, 900_000);

test.for([
  ["the last release's client with this host", { root: release, hostRoot: ROOT }],
  ["this client with the last release's host", { hostRoot: release }],
])("%s runs programs, moves large arrays and reports a bad launch", async ([, options]) => {
  const cl = await nodeClient({ ...options, sharedFile: true });
  onTestFinished(() => cl.close());
  const world = await openWorld(cl, { inOrder: options.hostRoot === release });
  await fc.assert(
    fc.asyncProperty(programs([]), async (program) => void (await runProgram(world, program))),
    { seed: 1, endOnFailure: true },
  );

  const [[gpu], [{ count }]] = [world.gpus, world.kernels];
  const values = Int32Array.from({ length: 5 << 20 }, (_, index) => index);
  const buffer = gpu.buffer(values);
  const [gate, back] = [cl.clCreateUserEvent(gpu.context), new Int32Array(values.length)];
  await cl.async.clEnqueueReadBuffer(gpu.queue, buffer.handle, false, 0, back.byteLength, back, [gate]);
  await cl.async.clSetUserEventStatus(gate, cl.CL_COMPLETE);
  await gpu.finish();
  expect(Buffer.from(back.buffer).equals(Buffer.from(values.buffer))).toBe(true);
  count({ global: 4, local: 3 }, buffer);
  await expect(gpu.finish()).rejects.toThrow(/an earlier clEnqueueNDRangeKernel/);
});

describe("the last release's host, which knows no other machines,", () => {
  const user = new User();
  const program = join(release, "build/bin/pagecl");

  test("keeps them and their grants when it changes the settings", () => {
    user.configure({ machines: [machine("lab", ["ssh", "lab"], { default: true, idleSeconds: 5 })] });
    const { machines } = user.settings;
    execFileSync(program, ["allow", "https://other.example"], { env: user.env });
    expect(user.settings).toMatchObject({ machines, sites: { length: 2 } });
  });

  test("serves this extension in a browser, which refuses to take it for another machine", async () => {
    const server = await serve({ pages: { "/": "<!doctype html>" } });
    const launched = await launch({ browser: "chromium", allow: [server.origin] });
    onTestFinished(() => Promise.all([launched.close(), server.close()]));
    execFileSync(program, ["install", "--browser", "chromium", "--profile", launched.profile], { env: launched.env });
    const page = await launched.browser.newPage();
    await page.goto(server.origin);
    const seen = await page.evaluate(`(async () => {
      const gpu = await cl.open({ device: (await cl.devices())[0] });
      const far = await cl.open({ machine: "lab" }).catch(({ name }) => name);
      return [gpu.device.machine, ...(await gpu.buffer(Int32Array.of(7)).read()), far];
    })()`);
    expect(seen).toEqual([null, 7, "PAGECL_VERSION_MISMATCH"]);
  });

  test("is named as too old when it is the far end", async () => {
    user.configure({ machines: [machine("lab", [program, "serve", "--stdio"])] });
    expect(await outcome(user.start().hello({ machine: "lab" }))).toEqual(
      lost(/has an older PageCL.*Update PageCL there/, "PAGECL_VERSION_MISMATCH"),
    );
  });
});
