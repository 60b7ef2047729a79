/**
 * `npx tsx tests/compat/record.ts RELEASE FOLDER` keeps in FOLDER what the built checkout RELEASE writes and accepts: a
 * settings file, its fixtures, the samples of its docs and a session of its client with its host.
 */
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { framed, nodeClient } from "../model/node-client.ts";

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
  pagecl(["chrome-extension://test/"], Buffer.concat(changes.map((change) => framed({ ...change, protocol: 1 }))));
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

async function keepSession() {
  const cl = await nodeClient({ root: release, record: true });
  const gpu = await cl.open();
  const { kernels } = await gpu.build(readFileSync(new URL("../model/kernels.cl", import.meta.url), "utf8"));
  const [x, y, image] = [gpu.buffer(Int32Array.of(1, 2, 3, 4)), gpu.buffer(Int32Array, 4), gpu.image(1, 1)];
  kernels.blend(4, y, x, 5);
  kernels.paint(1, image, 9);
  await Promise.all([y.read(), image.read({ width: 1, height: 1, data: new Uint8Array(4) })]);
  kernels.blend({ global: 4, local: 3 }, y, x, 5);
  await gpu.finish().catch(() => {});
  await gpu.build("__kernel void k(int x) { y; }").catch(() => {});
  const [gate, done] = [cl.clCreateUserEvent(gpu.context), cl.createEvent()];
  cl.clEnqueueCopyBuffer(gpu.queue, x.handle, y.handle, 0, 8, 8, [gate]);
  cl.clEnqueueReadBuffer(gpu.queue, y.handle, false, 0, 16, new Int32Array(4), null, done);
  cl.clSetUserEventStatus(gate, cl.CL_COMPLETE);
  cl.clWaitForEvents([done]);
  cl.clEnqueueWriteInt32Array(gpu.queue, x.handle, 16, 1, [1]);
  x.dispose();
  await y.read();
  const lines = cl.link.log.filter(([, { type }]) => type !== "status").map((entry) => `${JSON.stringify(entry)}\n`);
  cl.close();
  writeFileSync(join(folder, "session.jsonl"), lines.join(""));
}

keepSettings();
keepSamples();
cpSync(join(release, "tests/fixtures"), join(folder, "fixtures"), { recursive: true });
await keepSession();
