/** The arrays' seeded cases against NumPy, on the built-in CPU device. */
import { describe, expect, test } from "vitest";
import { GROUPS, LIBRARY, testAgreement, useArrays } from "../../array/rig.ts";
import { BUILT_IN } from "./rig.ts";

const { products, reductions, sorts, transforms } = GROUPS;

describe.each([
  ["chromium", { ...GROUPS, ...LIBRARY }],
  ["firefox", process.env.PAGECL_ALL ? GROUPS : { products, reductions, sorts, transforms }],
])("arrays on the built-in device in %s", (browser, groups) => {
  const rig = useArrays({}, { browser, ...BUILT_IN.launch }, BUILT_IN);
  test("is the driver that runs", () => expect(rig.driver).toContain("PageCL"));
  testAgreement(rig, groups);
});
