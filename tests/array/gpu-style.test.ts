/** The kernels that are written for a GPU, on whatever device there is. */
import { DEVICE_SPECIFIC, testAgreement, useArrays } from "./rig.ts";

testAgreement(useArrays({ style: "gpu" }), DEVICE_SPECIFIC);
