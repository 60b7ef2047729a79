import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import C from "../../protocol/constants.json" with { type: "json" };
import { User } from "./host.ts";
import { Session } from "./session.ts";

const user = new User();
const POCL = readFileSync("/etc/OpenCL/vendors/pocl.icd", "utf8");
const OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";

function registered(...libraries: string[]) {
  const folder = mkdtempSync(join(user.home, "vendors-"));
  for (const [index, library] of libraries.entries()) writeFileSync(join(folder, `${index}.icd`), library);
  return { OCL_ICD_VENDORS: folder };
}

function replay(fixture: object | string, ...flags: string[]) {
  const file = join(user.home, "fixture.json");
  writeFileSync(file, typeof fixture === "string" ? fixture : JSON.stringify({ version: 1, steps: [fixture] }));
  return user.run(["replay", ...flags, file]);
}

test("with no driver at all, devices says what to install", () => {
  expect(user.run(["devices"], registered())).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("apt install pocl-opencl-icd"),
  });
});

test("a platform with no devices does not hide a good one", () => {
  const { status, stdout } = user.run(["devices"], { ...registered(POCL, OCLGRIND), POCL_DEVICES: "none" });
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Oclgrind\n {2}Oclgrind Simulator: .*\nPortable Computing Language\n {2}no devices\n$/);
});

test("a driver outside the system's folders is admitted through its .icd file", () => {
  const library = join(user.home, "vendor/lib/libvendor.so");
  mkdirSync(join(library, ".."), { recursive: true });
  copyFileSync(OCLGRIND, library);
  expect(user.run(["devices"], registered(`${library}\n`)).stdout).toContain("Oclgrind Simulator");
});

test("the variables that choose devices reach the worker, even empty ones", async () => {
  const env = {
    CUDA_VISIBLE_DEVICES: "",
    CUDA_DEVICE_ORDER: "PCI_BUS_ID",
    CUDA_MPS_ACTIVE_THREAD_PERCENTAGE: "50",
    ROCR_VISIBLE_DEVICES: "",
    GPU_DEVICE_ORDINAL: "",
    ROC_GLOBAL_CU_MASK: "0xf",
    ZE_AFFINITY_MASK: "0.1",
    ZE_FLAT_DEVICE_HIERARCHY: "COMPOSITE",
    DRI_PRIME: "1",
    POCL_WORK_GROUP_METHOD: "loops",
  };
  const { host } = await Session.bare(user, { env });
  const inWorker = readFileSync(`/proc/${host.workerPid}/environ`, "utf8").split("\0");
  expect(inWorker).toEqual(expect.arrayContaining(Object.entries(env).map((entry) => entry.join("="))));
});

test("a confined PoCL describes its device as it does to a native program", async () => {
  const facts = [
    "VENDOR_ID",
    "MAX_COMPUTE_UNITS",
    "GLOBAL_MEM_CACHE_SIZE",
    "GLOBAL_MEM_CACHELINE_SIZE",
    "LOCAL_MEM_SIZE",
  ];
  const names = facts.map((fact) => C[`CL_DEVICE_${fact}`]);
  const [program, env] = [join(user.home, "device-facts"), registered(POCL)];
  execFileSync("cc", [join(import.meta.dirname, "device-facts.c"), "-lOpenCL", "-o", program]);
  const native = execFileSync(program, names.map(String), { env: { ...env, HOME: user.home }, encoding: "utf8" });
  const session = await Session.open(user, { env });
  const confined = await Promise.all(names.map((name) => session.call(["clGetDeviceInfo", session.device, name])));
  expect(confined).toEqual(native.trim().split("\n").map(Number));
});

test("checked mode sees only Oclgrind, which reports bad accesses and races with their lines", async () => {
  const session = await Session.open(user, { hello: { check: true } });
  expect((await session.call(["describe"])).map(({ name }) => name)).toEqual(["Oclgrind"]);
  const buffer = await session.buffer(8);
  await session.run(await session.kernel("kernels.cl", "count", buffer), 2);
  expect(session.notices.check).toBe("");
  await session.run(await session.kernel("kernels.cl", "count", buffer), 3);
  expect(session.notices.check).toMatch(/Invalid write[\s\S]*At line 1 /);
  await session.run(await session.kernel("kernels.cl", "race", buffer), 2);
  expect(session.notices.check).toMatch(/data race[\s\S]*At line 9 /);
});

test("checked mode runs a loop that Oclgrind gets wrong when it is optimised", async () => {
  const session = await Session.open(user, { hello: { check: true } });
  const buffer = await session.buffer(16);
  await session.write(buffer, Buffer.from(Int32Array.of(4, 5, 6, 7).buffer));
  await session.run(await session.kernel("kernels.cl", "roundUp", buffer), 4);
  expect(await session.read(buffer, 16)).toEqual(Buffer.from(Int32Array.of(4, 8, 8, 8).buffer));
});

test("a compiler's warning is not a report of checked mode", async () => {
  const session = await Session.open(user, { hello: { check: true } });
  const program = await session.build("#warning beware\n");
  expect(await session.call(["waitForBuild", program])).toContain("beware");
  expect(session.notices.check).toBe("");
});

test("checked mode without Oclgrind says what to install", async () => {
  const host = user.start({ env: { PAGECL_CHECKER: join(user.home, "missing.so") } }).hello({ check: true });
  const message = expect.stringContaining("apt install oclgrind");
  expect(await host.next()).toEqual({ type: "closed", name: "PAGECL_NO_CHECKER", message });
});

test.each([
  [{ calls: [["describe"]], expect: { value: 7 } }, "step 1: expected the value 7"],
  [{ calls: [["describe"]], expect: { data: "AAAA" } }, "step 1: expected the data"],
  [{ calls: [["describe"]], expect: { printf: "hi" } }, "step 1: expected it to print"],
  [{ calls: [["describe"]], expect: { error: { code: -30 } } }, "step 1: expected the error"],
  [{ calls: [["nothing"]], expect: { error: { code: -59, message: "other" } } }, "step 1: expected the error"],
  [{ calls: [["nothing"]] }, 'step 1: there is no call "nothing"'],
  [{ Calls: [["describe"]], Expect: { Value: 7 } }, "step 1: expected the value 7"],
  [{ calls: [["describe"]], expected: { value: 7 } }, 'Did you mean "expect"'],
  [{ calls: [["describe"]], expect: { result: 7 } }, 'the key "result" is unknown'],
  [{ calls: [["describe"]], value: 7 }, '"value" belongs in "expect"'],
  ['{"version":1,"steps":[{}],"steps":[]}', '"steps" is given twice'],
  [{}, 'step 1: a step needs "calls"'],
  ['{"version":2,"steps":[]}', "must have the form"],
  ['{"version":1,\n"steps"', "line 2"],
])("replay fails on %j", (fixture, cause) => {
  expect(replay(fixture)).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
});

test("replay prints each reply, and passes when they are as expected", () => {
  const { status, stdout } = replay({ calls: [["nothing"]], expect: { error: { code: -59, message: "no call" } } });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ seq: 1, error: { code: -59 } });
});
