/** The host as a Windows program, under Wine. All tests share one build and one prefix. */
import { afterAll, beforeAll, describe } from "vitest";
import { buildForWindows } from "../../../packaging/windows/setup.ts";
import { browserTests } from "./browser.ts";
import { commandTests } from "./commands.ts";
import { setupTests } from "./setup.ts";
import { newPrefix } from "./wine.ts";

const wine = newPrefix();
beforeAll(async () => {
  buildForWindows("tests");
  await wine.boot();
});
afterAll(() => wine.remove());

describe("the setup program", () => setupTests(wine));
describe("the command line", () => commandTests(wine));
describe("in a browser", () => browserTests(wine));
