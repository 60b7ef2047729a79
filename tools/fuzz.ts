/** `npx tsx tools/fuzz.ts [--seconds 600] [framing|rings|session]...` builds the fuzzers and runs each in turn. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fuzzCommand } from "../tests/fuzz/command.ts";
import { TARGETS } from "../tests/fuzz/seeds.ts";
import { compile, configure, SANITIZED } from "./cmake.ts";
import { ROOT } from "./shell.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "600" } },
});
const targets = TARGETS.filter((target) => positionals.length === 0 || positionals.includes(target));
if (targets.length < positionals.length) throw new Error(`The fuzzers are ${TARGETS.join(", ")}.`);

configure(SANITIZED);
compile(
  SANITIZED,
  targets.map((target) => `fuzz-${target}`),
);
for (const target of targets) {
  // An input that makes the driver compile is a hundred times slower than the others, so it gets fewer turns.
  const options = [`-max_total_time=${values.seconds}`, "-entropic_scale_per_exec_time=1", "-print_final_stats=1"];
  const { program, args, env } = fuzzCommand(target, join(ROOT, SANITIZED, "fuzz", target), options);
  if (spawnSync(program, args, { env, stdio: "inherit" }).status !== 0) process.exitCode = 1;
}
