/** A PoCL that refuses barriers is a CPU, and the kernels for a CPU have none. */
import { DEVICE_SPECIFIC, testAgreement, useArrays } from "../../array/rig.ts";
import { DRIVERS } from "../drivers/installed.ts";

testAgreement(useArrays({}, { env: DRIVERS["PoCL 3"](), settings: { unsafeBarriers: false } }), DEVICE_SPECIFIC);
