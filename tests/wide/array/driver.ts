/** Seeded cases against NumPy on one driver, since each compiler has its own faults. `PAGECL_SEED` draws others. */
import { describe, expect, test } from "vitest";
import { DEVICE_SPECIFIC, GROUPS, testAgreement, useArrays } from "../../array/rig.ts";
import { DRIVERS } from "../drivers/installed.ts";

export function testDriver(name, platform) {
  describe.each([
    ["cpu", GROUPS],
    ["gpu", DEVICE_SPECIFIC],
  ])(`${name}, with the kernels for a %s`, (style, groups) => {
    const rig = useArrays({ style }, () => ({ env: DRIVERS[name]() }));
    test("is the driver that runs", () => expect(rig.driver).toContain(platform));
    testAgreement(rig, groups);
  });
}
