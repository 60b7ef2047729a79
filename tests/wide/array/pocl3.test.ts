/** The kernels that are written for a GPU, on the system's PoCL. */
import { DEVICE_SPECIFIC, testAgreement, useArrays } from "../../array/rig.ts";

testAgreement(useArrays({ style: "gpu" }), DEVICE_SPECIFIC);
