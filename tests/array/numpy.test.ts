/** Seeded cases against NumPy. `PAGECL_SEED` draws others. */
import { GROUPS, testAgreement, useArrays } from "./rig.ts";

testAgreement(useArrays({ style: "cpu" }), GROUPS);
