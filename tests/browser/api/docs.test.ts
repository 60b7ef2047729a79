import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../tools/shell.ts";
import { testSamples } from "./samples.ts";

/** Its code is a module for the learning site, which tests/site/checkers.test.ts runs. */
const TESTED_ELSEWHERE = "site-problems.md";

const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md") && name !== TESTED_ELSEWHERE);
testSamples(["README.md", ...pages.map((name) => `docs/${name}`)]);
