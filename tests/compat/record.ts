/**
 * At a release, `npx tsx tests/compat/record.ts` keeps what this checkout's build writes and accepts, in a folder named
 * after the commit: a settings file, the samples of the docs, program binaries, and the site's databases.
 */
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../tools/shell.ts";
import { nodeClient } from "../model/node-client.ts";
import { framed, PROGRAM, PROTOCOL } from "../process/host.ts";
import { keepSite } from "./record-site.ts";

const commit = execFileSync("git", ["rev-parse", "--short=7", "HEAD"], { cwd: ROOT, encoding: "utf8" }).trim();
const folder = join(import.meta.dirname, commit);
for (const part of ["binaries", "site"]) mkdirSync(join(folder, part), { recursive: true });

function keepSettings() {
  const home = mkdtempSync(join(tmpdir(), "pagecl-record-"));
  const pagecl = (args, input) => execFileSync(PROGRAM, args, { env: { HOME: home }, input });
  pagecl(["allow", "https://site.example"]);
  pagecl(["allow", "https://frame.example:8443", "--top", "https://site.example"]);
  pagecl(["deny", "http://refused.example"]);
  pagecl(["machine", "add", "lab", "--idle", "60", "--timeout", "9", "--", "false", "two words"]);
  pagecl(["allow", "https://far.example", "--machine", "lab", "--default"]);
  const changes = [
    { type: "setSite", origin: "https://isolated.example", access: "allow", isolate: true },
    { type: "setSite", origin: "https://off.example", access: "off" },
    { type: "setOptions", lane: "port", inject: "allowed", cpuAsGpu: true },
    { type: "setOptions", limits: { memoryBytes: 1 << 30, blockingSeconds: 7 } },
  ];
  pagecl(
    ["chrome-extension://test/"],
    Buffer.concat(changes.map((change) => framed({ ...change, protocol: PROTOCOL }))),
  );
  cpSync(join(home, ".config/pagecl/settings.json"), join(folder, "settings.json"));
  rmSync(home, { recursive: true });
}

function keepSamples() {
  // The code of site-problems.md is a problem's module, and problems-1 holds that format.
  const manual = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md") && name !== "site-problems.md");
  const samplesOf = (page) => readFileSync(join(ROOT, page), "utf8").match(/^```js\n.*?^```\n/gms) ?? [];
  const pages = ["README.md", ...manual.map((name) => `docs/${name}`)];
  writeFileSync(join(folder, "samples.md"), pages.flatMap(samplesOf).join("\n"));
}

/** One binary of each type. In each, the kernel `put` writes 42, from a header, an option and a second unit. */
async function keepBinaries() {
  const cl = await nodeClient();
  const { context } = await cl.open();
  const source = (text) => cl.clCreateProgramWithSource(context, text);
  const main = source('#include "lib/six.h"\nint seven(void);\nkernel void put(global int* x) { *x = SIX * seven(); }');
  cl.clCompileProgram(main, null, "", [source("#define SIX 6 // größe")], ["lib/six.h"]);
  const second = source("int seven(void) { return N + sizeof(S); }");
  cl.clCompileProgram(second, null, '-DN=3 -DS="\\"a b\\""');
  const library = cl.clLinkProgram(context, null, "-create-library", [second]);
  const executable = cl.clLinkProgram(context, null, "", [main, library]);
  for (const [name, program] of Object.entries({ object: main, library, executable })) {
    const [binary] = cl.clGetProgramInfo(program, cl.CL_PROGRAM_BINARIES);
    writeFileSync(join(folder, "binaries", name), Buffer.from(binary));
  }
  cl.close();
}

keepSettings();
keepSamples();
await keepBinaries();
await keepSite(join(folder, "site"));
