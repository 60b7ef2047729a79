import { testDriver } from "./driver.ts";

testDriver("Intel's CPU runtime", "Intel");
