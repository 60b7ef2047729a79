import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { BROWSERS, launch } from "../../../tools/browser/launch.ts";
import { serve } from "../../../tools/browser/serve.ts";

const root = `${import.meta.dirname}/pages`;
const BLANK = "<!doctype html>";
const policy = (text) => ({ "Content-Security-Policy": text });
const WORKER = `onmessage = async ({ data: { pagecl } }) => {
  const cl = await (await import(pagecl.url)).default(pagecl);
  const gpu = await cl.open();
  const { kernels } = await gpu.build("__kernel void k(__global int* x) { x[get_global_id(0)] = 7; }");
  const x = gpu.buffer(Int32Array, 64);
  kernels.k(64, x);
  const [value] = await x.read();
  let blocking = "works";
  try { cl.clFinish(gpu.queue); } catch (error) { blocking = error.name; }
  postMessage({ value, lane: cl.lane.name, blocking });
};`;

let plain;
let secure;
beforeAll(async () => {
  const pages = {
    "/": BLANK,
    "/no-workers": { body: BLANK, headers: policy("worker-src 'self'") },
    "/trusted-types": { body: BLANK, headers: policy("require-trusted-types-for 'script'") },
    "/worker.js": WORKER,
  };
  plain = await serve({ root, pages });
  secure = await serve({ root, https: true, headers: policy("connect-src 'none'") });
});
afterAll(() => Promise.all([plain.close(), secure.close()]));

describe.each(BROWSERS)("%s", (browser) => {
  let launched;
  beforeAll(async () => {
    launched = await launch({ browser, allow: [plain.origin, plain.originAt("other.test"), secure.origin] });
  });
  afterAll(() => launched.close());

  async function inPage(url, script) {
    const page = await launched.browser.newPage();
    await page.goto(url, { timeout: 0 });
    return page.evaluate(script).finally(() => page.close());
  }

  test.each([
    ["a page with no headers", () => plain.origin],
    ["a public https page under connect-src 'none'", () => secure.origin],
  ])("the paper's blocking style runs as the first inline script of %s, with few round trips", async (_, origin) => {
    const report = await inPage(`${origin()}/first-call.html`, "report");
    expect(report).toMatchObject({ result: [2.5, 5, 7.5, 10], statuses: [0], right: true });
    expect(report.waits).toBeGreaterThan(0);
    expect(report.waits).toBeLessThan(8);
  });

  test.each([
    ["plain http", () => plain.originAt("other.test"), "port", /secure context/],
    ["a policy without blob: Workers", () => `${plain.origin}/no-workers`, "port", /Content-Security-Policy/],
    ["Trusted Types", () => `${plain.origin}/trusted-types`, "shared", /^$/],
  ])("under %s the page computes, and cl.lane says by which lane and why", async (_, url, name, reason) => {
    const outcome = await inPage(
      url(),
      `cl.open().then(async (gpu) => [cl.lane, (await gpu.buffer(Int32Array.of(5)).read())[0]])`,
    );
    expect(outcome).toEqual([{ name, reason: expect.stringMatching(reason) }, 5]);
  });

  test("closing a session fails what is pending and its objects, removes its file, and a new one works", async () => {
    const outcome = await inPage(
      plain.origin,
      `(async () => {
      const controller = new AbortController();
      const gpu = await cl.open({ signal: controller.signal });
      const notified = new Promise((resolve) => cl.clCreateContext(null, [gpu.device.handle], resolve));
      const lost = new Promise((resolve) => cl.addEventListener("lost", ({ detail }) => resolve(detail.name)));
      cl.clEnqueueWaitForEvents(gpu.queue, [(window.gate = cl.clCreateUserEvent(gpu.context))]);
      const pending = [gpu.finish(), gpu.buffer(Uint8Array, 2 ** 23).read()];
      controller.abort();
      const names = await Promise.all([...pending, cl.async.clFlush(gpu.queue)].map((it) => it.catch((error) => error.name)));
      const folder = await navigator.storage.getDirectory();
      const again = await cl.open();
      while ((await Array.fromAsync(folder.keys())).length > 1) await new Promise((resolve) => setTimeout(resolve, 20));
      return [...names, await lost, await notified, (await again.buffer(Int32Array.of(5)).read())[0]];
    })()`,
    );
    expect(outcome).toEqual([...Array(4).fill("PAGECL_SESSION_LOST"), expect.stringContaining("session lost"), 5]);
  });

  test.each([
    ["a secure page", () => plain.origin, { lane: "shared", blocking: "works" }],
    ["a plain http page", () => plain.originAt("other.test"), { lane: "port", blocking: "PAGECL_CANNOT_BLOCK" }],
  ])("the Worker of %s computes, and the page reads the host's meter", async (_, url, expected) => {
    const outcome = await inPage(
      url(),
      `(async () => {
      const worker = new Worker("/worker.js");
      const link = await cl.attach(worker, { meter: true, device: 0 });
      const { data } = await new Promise((resolve) => (worker.onmessage = resolve));
      const { kernel, copy } = await link.times();
      link.close();
      return { ...data, metered: kernel > 0 && copy > 0, after: await link.times().catch((error) => error.name) };
    })()`,
    );
    expect(outcome).toEqual({ value: 7, metered: true, after: "PAGECL_SESSION_LOST", ...expected });
  });

  test("checked mode reports a bad access and a race with their lines, beside an ordinary session", async () => {
    const outcome = await inPage(
      plain.origin,
      `(async () => {
      const reports = new Set();
      cl.addEventListener("check", ({ detail }) => reports.add([detail.kind, detail.kernel, detail.line].join(" ")));
      const [fast, gpu] = await Promise.all([cl.open(), cl.open({ check: true })]);
      const { kernels } = await gpu.build(
        "__kernel void past(__global int* x) {\\n  x[N] = 1;\\n}\\n__kernel void race(__global int* x) {\\n  x[0] = get_global_id(0);\\n}",
        { defines: { N: 4 } });
      const x = gpu.buffer(Int32Array, 4);
      kernels.past(1, x);
      kernels.race(2, x);
      await gpu.finish();
      return [fast.device.platform === "Oclgrind", gpu.device.platform, ...reports];
    })()`,
    );
    expect(outcome).toEqual([false, "Oclgrind", "access past 2", "race race 5"]);
  });
});
