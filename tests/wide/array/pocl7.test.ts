import { testDriver } from "./driver.ts";

testDriver("PoCL 7", "Portable Computing Language 7");
