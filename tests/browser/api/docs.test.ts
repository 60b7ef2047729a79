import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../../tools/shell.ts";
import { testSamples } from "./samples.ts";

const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
testSamples(["README.md", ...pages.map((name) => `docs/${name}`)]);
