import { build, load } from "./compiler-rig.ts";
import { testNumbers } from "./numbers.ts";

testNumbers({ build: async (source) => (await load(await build(source))).run });
