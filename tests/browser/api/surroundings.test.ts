/** Pages and browsers that get in the client's way. */
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BROWSERS, launch } from "../../../tools/browser/launch.ts";
import { ISOLATED, serve } from "../../../tools/browser/serve.ts";
import { chromiumOnly } from "../harness/rig.ts";

const BLANK = "<!doctype html>";
const OLD = `<!doctype html><script src="/old-libraries.js"></script><script>
  cl.open().then(async (gpu) => {
    const { kernels } = await gpu.build("__kernel void k(__global int* x, int2 v) { x[get_global_id(0)] += v.y; }", { defines: {} });
    const x = gpu.buffer(Int32Array.of(1, 2));
    kernels.k({ global: [2] }, x, [0, 5]);
    const part = cl.clCreateSubBuffer(x.handle, 0, cl.CL_BUFFER_CREATE_TYPE_REGION, { origin: 0, size: 4 });
    const context = webcl.createContext();
    const descriptor = Object.assign(new WebCLImageDescriptor(), { width: 3, height: 1 });
    const { width } = context.createImage(webcl.MEM_READ_ONLY, descriptor).getInfo();
    return [await x.read(), cl.clEnqueueReadInt32Array(gpu.queue, part, 0, 1), width].join(" ");
  }).catch(String).then((text) => { location.hash = text; });
</script>`;

let server;
beforeAll(async () => {
  const pages = {
    "/": BLANK,
    "/old": OLD,
    "/isolated": { body: BLANK, headers: ISOLATED },
    "/barred": { body: BLANK, headers: { "Permissions-Policy": "sync-xhr=()" } },
  };
  server = await serve({ root: `${import.meta.dirname}/pages`, pages });
});
afterAll(() => server.close());

describe.each(BROWSERS)("%s", (browser) => {
  let launched;
  beforeAll(async () => {
    launched = await launch({ browser, allow: [server.origin] });
  });
  afterAll(() => launched.close());

  async function visit(path) {
    const page = await launched.browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(server.origin + path, { timeout: 0 });
    return page;
  }

  test("a page whose libraries have changed the built-ins computes", async () => {
    const page = await visit("/old");
    await expect.poll(() => decodeURI(new URL(page.url()).hash), { timeout: 120_000 }).not.toBe("");
    expect(decodeURI(new URL(page.url()).hash)).toBe("#6,7 6 3");
  });

  test("a page that asks only for a GPU is told in words that there is none, and of the setting", async () => {
    const message = await (await visit("/")).evaluate(
      "try { webcl.createContext(webcl.DEVICE_TYPE_GPU) } catch (error) { error.message }",
    );
    expect(message).toMatch(
      /asks for a GPU, and there is none.*\(cpu\).*"Give the CPU to pages that ask only for a GPU"/,
    );
  });

  test("with that setting, such a page gets the CPU", async () => {
    const lenient = await launch({ browser, allow: [server.origin], settings: { cpuAsGpu: true } });
    onTestFinished(() => lenient.close());
    const page = await lenient.browser.newPage();
    await page.goto(server.origin);
    const devices = "webcl.createContext(webcl.DEVICE_TYPE_GPU).getInfo(webcl.CONTEXT_DEVICES)";
    expect(await page.evaluate(`${devices}[0].getInfo(webcl.DEVICE_TYPE) === webcl.DEVICE_TYPE_CPU`)).toBe(true);
  });

  chromiumOnly(browser, "Firefox has neither that policy nor a service worker in extensions", () => {
    test("under a policy against synchronous requests, a blocking launch throws and has not run", async () => {
      const outcome = await (await visit("/barred")).evaluate(async () => {
        const gpu = await cl.open();
        const { kernels } = await gpu.build("__kernel void k(__global int* x) { x[0]++; }");
        const x = gpu.buffer(Int32Array, 1);
        kernels.k(1, x);
        const launch = (calls) => calls.clEnqueueTask(gpu.queue, kernels.k.handle);
        const name = await (async () => launch(cl))().catch(({ name }) => name);
        return [name, await launch(cl.async), ...(await x.read())];
      });
      expect(outcome).toEqual(["PAGECL_CANNOT_BLOCK", 0, 2]);
    });

    test.each(["/", "/isolated"])(
      "a blocking call on %s ends when the browser stops the service worker",
      async (path) => {
        const page = await visit(path);
        const target = await launched.browser.waitForTarget((target) => target.type() === "service_worker");
        const blocking = new Promise((resolve) => page.on("console", resolve));
        const outcome = page.evaluate(async () => {
          const gpu = await cl.open();
          window.gate = cl.clCreateUserEvent(gpu.context);
          cl.clEnqueueWaitForEvents(gpu.queue, [gate]);
          console.log("about to block");
          return (async () => cl.clFinish(gpu.queue))().catch(String);
        });
        await blocking;
        await (await target.worker()).close();
        expect(await outcome).toMatch(/^PAGECL_SESSION_LOST.*extension was updated, turned off or restarted/);
      },
    );
  });
});
