/** `./run lint [PATH]...` runs clang-format, Biome and tsc. `./run lint --tidy [TARGET]...` runs clang-tidy. */
import { parseArgs } from "node:util";
import { quickChecks, tidyChecks } from "./checks.ts";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { tidy: { type: "boolean" } } });
const selection = positionals.length > 0 ? positionals : undefined;

for (const check of values.tidy ? tidyChecks("build", selection) : quickChecks(selection)) {
  const { ok, output } = await check.run();
  console.log(ok ? `ok ${check.name}` : `FAILED ${check.name}\n${output}`);
  if (!ok) process.exitCode = 1;
}
