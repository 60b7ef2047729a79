/** Small cases against NumPy on the simulator. Any report of a bad access or a race fails its test. */
import { describe, expect, test } from "vitest";
import { DEVICE_SPECIFIC, GROUPS, testAgreement, useArrays } from "../../array/rig.ts";

// The element-wise functions differ from the other cases only in arithmetic, which Oclgrind does not check.
const { functions: _, ...groups } = GROUPS;

describe.each(["cpu", "gpu"])("Oclgrind, with the kernels for a %s", (style) => {
  const rig = useArrays({ style, check: true });
  testAgreement(rig, style === "gpu" ? groups : DEVICE_SPECIFIC);

  test("would report a bad access", async () => {
    rig.pages["/cases.json"] = JSON.stringify([
      {
        code: "await np.elementwise({ arguments: 'double *x', operation: 'x[i + 9999] = 1' })(np.zeros(1)), await gpu.finish(), 0",
        arrays: {},
        values: {},
        equals: 0,
      },
    ]);
    expect((await rig.page.evaluate("check('/cases.json')")).faults).toEqual([
      expect.stringContaining("Invalid write"),
    ]);
  });
});
