/** The arrays' seeded cases against NumPy, on the built-in GPU. */
import { describe, expect, test } from "vitest";
import { GROUPS, LIBRARY, testAgreement, useArrays } from "../../array/rig.ts";
import { ON_GPU } from "./rig.ts";

const { histograms, types } = GROUPS;

describe("arrays on the built-in GPU", () => {
  const rig = useArrays({}, ON_GPU.launch, ON_GPU);
  test("is the driver that runs", () => expect(rig.driver).toContain("WebGPU"));
  testAgreement(rig, process.env.PAGECL_ALL ? { ...GROUPS, ...LIBRARY } : { histograms, types });
});
