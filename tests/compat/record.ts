/**
 * `npx tsx tests/compat/record.ts RELEASE FOLDER` keeps in FOLDER what the built checkout RELEASE writes and accepts: a
 * settings file and the samples of its docs.
 */
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { framed, PROTOCOL } from "../process/host.ts";

const [release, folder] = process.argv.slice(2);
mkdirSync(folder, { recursive: true });

function keepSettings() {
  const home = mkdtempSync(join(tmpdir(), "pagecl-record-"));
  const pagecl = (args, input) => execFileSync(join(release, "build/bin/pagecl"), args, { env: { HOME: home }, input });
  pagecl(["allow", "https://site.example"]);
  pagecl(["allow", "https://frame.example:8443", "--top", "https://site.example"]);
  pagecl(["deny", "http://refused.example"]);
  const changes = [
    { type: "setSite", origin: "https://isolated.example", access: "allow", isolate: true },
    { type: "setSite", origin: "https://off.example", access: "off" },
    { type: "setOptions", lane: "port", limits: { memoryBytes: 1 << 30, blockingSeconds: 7 } },
  ];
  pagecl(
    ["chrome-extension://test/"],
    Buffer.concat(changes.map((change) => framed({ ...change, protocol: PROTOCOL }))),
  );
  cpSync(join(home, ".config/pagecl/settings.json"), join(folder, "settings.json"));
  rmSync(home, { recursive: true });
}

function keepSamples() {
  const pages = ["README.md", ...readdirSync(join(release, "docs")).map((name) => `docs/${name}`)];
  const samplesOf = (page) => readFileSync(join(release, page), "utf8").match(/^```js\n.*?^```\n/gms) ?? [];
  writeFileSync(
    join(folder, "samples.md"),
    pages
      .filter((page) => page.endsWith(".md"))
      .flatMap(samplesOf)
      .join("\n"),
  );
}

keepSettings();
keepSamples();
