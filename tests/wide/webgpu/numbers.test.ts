/** SwiftShader takes minutes over a function of doubles, so only `PAGECL_ALL=1` runs every case. */
import { testNumbers } from "../built-in/numbers.ts";
import { useGpu } from "./rig.ts";

const rig = useGpu();
const sample = process.env.PAGECL_ALL ? {} : { reals: ["float"], stride: 11 };
testNumbers({ build: async (source) => rig.on("gpu", source), isGpu: true, ...sample });
