import { testNumbers } from "../built-in/numbers.ts";
import { useGpu } from "./rig.ts";

const rig = useGpu();
testNumbers({ build: async (source) => rig.on("gpu", source), isGpu: true, stride: process.env.PAGECL_ALL ? 1 : 13 });
