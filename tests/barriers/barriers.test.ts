/** A kernel with barriers gives the right result or fails to build. tests/wide/drivers runs more, on more drivers. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { hasCbs } from "../../tools/pocl.ts";
import { nodeClient } from "../model/node-client.ts";
import { seedsFrom, wrongSeeds } from "./check.ts";
import { openDevice } from "./on-driver.ts";

const OLD_POCL = { OCL_ICD_VENDORS: "/etc/OpenCL/vendors/pocl.icd" };
const CAUSE_AND_CURE = /PoCL before version 4 miscompiles.*Install a newer PoCL.*pagecl set unsafeBarriers true/;
/** Kernels that every PoCL gets wrong without cbs. */
const MISCOMPILED = [55, 86];

if (hasCbs()) {
  test("generated kernels give the model's results on the default device", async () => {
    expect(await wrongSeeds(await openDevice(), seedsFrom(1, 12))).toEqual([]);
  });

  test("a kernel without barriers runs each of its loops once in a work-group of one", async () => {
    const gpu = await openDevice();
    const { kernels } = await gpu.build(`kernel void add(global double* restrict out, global const int* restrict rows,
                                                         int count, int inner, int columns) {
      const int first = get_global_id(0) * columns, end = min(inner, first + columns);
      if (inner == 1) for (int i = 0; i < count; i++) out[rows[i]] += 1;
      else for (int i = 0; i < count; i++) for (int j = first; j < end; j++) (out + rows[i] * inner)[j] += 1;
    }`);
    const out = gpu.buffer(Float64Array, 4);
    kernels.add({ global: 1, local: 1 }, out, gpu.buffer(Int32Array.of(0, 1)), 2, 2, 256);
    expect([...(await out.read())]).toEqual([1, 1, 1, 1]);
  });

  test("a method that the user chooses is used, and what it has compiled is not used afterwards", async () => {
    const XDG_CACHE_HOME = mkdtempSync(join(tmpdir(), "pagecl-cache-"));
    onTestFinished(() => rmSync(XDG_CACHE_HOME, { recursive: true, maxRetries: 5 }));
    const chosen = await openDevice({ env: { XDG_CACHE_HOME, POCL_WORK_GROUP_METHOD: "loopvec" } });
    expect(await wrongSeeds(chosen, MISCOMPILED)).toEqual(MISCOMPILED);
    expect(await wrongSeeds(await openDevice({ env: { XDG_CACHE_HOME } }), MISCOMPILED)).toEqual([]);
  });
} else {
  test("with no PoCL that has cbs, the default device refuses generated kernels", async () => {
    await expect(wrongSeeds(await openDevice(), seedsFrom(1, 12))).rejects.toThrow(CAUSE_AND_CURE);
  });
}

test("the default devices hold one PoCL", async () => {
  const cl = await nodeClient();
  onTestFinished(() => cl.close());
  expect((await cl.devices()).filter(({ platform }) => platform === "Portable Computing Language")).toHaveLength(1);
});

test("with unsafeBarriers, PoCL 3 builds generated kernels and gets them wrong", async () => {
  const gpu = await openDevice({ env: OLD_POCL, settings: { unsafeBarriers: true } });
  expect(await wrongSeeds(gpu, MISCOMPILED)).toEqual(MISCOMPILED);
});

describe("PoCL 3", () => {
  let cl;
  let gpu;
  beforeAll(async () => {
    cl = await nodeClient({ env: OLD_POCL });
    gpu = await cl.open();
  });
  afterAll(() => cl.close());

  const withThirdLine = (line) => `kernel void k(global int* far, local int* near) {\n  event_t done = 0;\n${line}\n}`;
  const refusedAt = (place) => new RegExp(`${place}\\b.*${CAUSE_AND_CURE.source}`);

  test.each([
    ["barrier(CLK_LOCAL_MEM_FENCE);", ""],
    ["work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);", "-cl-std=CL3.0"],
    ["async_work_group_copy(near, far, 4, done);", "-cl-std=CL1.1"],
    ["async_work_group_strided_copy(far, near, 4, 2, done);", ""],
    ["wait_group_events(1, &done);", ""],
    ["SYNC(1);", "-w -DSYNC=barrier"],
  ])("refuses %s at its line", async (line, options) => {
    await expect(gpu.build(withThirdLine(line), { options })).rejects.toThrow(refusedAt("line 3"));
  });

  test("refuses a barrier in a header", async () => {
    const headers = { "sync.h": "\nvoid sync(void) { barrier(CLK_LOCAL_MEM_FENCE); }" };
    const source = '#include "sync.h"\nkernel void k(global int* a) { sync(); }';
    await expect(gpu.build(source, { headers })).rejects.toThrow(refusedAt("sync.h, line 2"));
  });

  test("refuses a barrier in a stored binary, whether that is built or linked", async () => {
    const units = [{ source: withThirdLine("barrier(CLK_LOCAL_MEM_FENCE);"), options: "", headers: [] }];
    const load = (type) => {
      const binary = new TextEncoder().encode(`PageCL program 1\n${JSON.stringify({ type, units })}`);
      return cl.async.clCreateProgramWithBinary(gpu.context, [gpu.device.handle], [binary]);
    };
    const executable = await load(cl.CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    expect(await cl.async.clBuildProgram(executable)).toBe(cl.CL_BUILD_PROGRAM_FAILURE);
    const log = await cl.async.clGetProgramBuildInfo(executable, gpu.device.handle, cl.CL_PROGRAM_BUILD_LOG);
    expect(log).toMatch(refusedAt("source:3"));
    const object = await load(cl.CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    await expect(cl.async.clLinkProgram(gpu.context, null, "", [object])).rejects.toThrow(refusedAt("line 3"));
  });

  test("builds a program in which barrier is only a word, with no warning", async () => {
    const source = `// barrier(0);
      kernel void k(global int* out) {
      #if 0
        barrier(CLK_LOCAL_MEM_FENCE);
      #endif
        const int barrier = sizeof("barrier(0)");
        out[0] = barrier;
      }`;
    const { kernels } = await gpu.build(source, { options: "-Werror" });
    const out = gpu.buffer(new Int32Array(1));
    kernels.k({ global: 1 }, out);
    expect(await out.read()).toEqual(Int32Array.of(11));
  });
});
