/** Debian's builds of the GPU drivers, confined, on a machine that has their device files but no GPU behind them. */
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { PROGRAM, User } from "../../process/host.ts";
import { MOCK_DRIVER, WITH_GPU } from "../../process/machines.ts";
import { debianLibrary } from "./installed.ts";

const user = new User();

function devices(env: object) {
  const options = { env: { ...user.env, PAGECL_DEBUG: "1", ...env }, encoding: "utf8" };
  const { stdout, stderr } = spawnSync(WITH_GPU[0], [...WITH_GPU.slice(1), PROGRAM, "devices"], options);
  expect(stderr).toContain("no OpenCL device was found");
  expect(stderr).not.toMatch(/refused|did not load|Permission denied/);
  return stdout + stderr;
}

test.each([
  ["Mesa's Rusticl", "mesa-opencl-icd", "libRusticlOpenCL.so.1"],
  ["Mesa's Clover", "mesa-opencl-icd", "libMesaOpenCL.so.1"],
  ["Intel's compute runtime", "intel-opencl-icd", "intel-opencl/libigdrcl.so"],
])("%s loads, and finds no device without a refusal", (_title, name, library) => {
  devices({ OCL_ICD_VENDORS: debianLibrary(name, library), RUSTICL_ENABLE: "radeonsi,iris" });
});

test("ROCm's runtime starts, and finds no device without a refusal", () => {
  const OUT_OF_RESOURCES = "0x1008";
  const log = devices({ OCL_ICD_VENDORS: MOCK_DRIVER, HSA_MOCK_RUNTIME: "libhsa-runtime64.so.1" });
  expect(log).toContain(`hsa_init returned ${OUT_OF_RESOURCES}`);
});
