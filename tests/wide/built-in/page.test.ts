/** `load()` in a page: the choice of devices, the compiler's download, and what a page without isolation is told. */
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BROWSERS, launch } from "../../../tools/browser/launch.ts";
import { ISOLATED, serve } from "../../../tools/browser/serve.ts";
import { npmPages } from "./rig.ts";

const body = `<!doctype html><script type="module">
  import * as pagecl from "/npm/index.js";
  window.count = async (options, step) => {
    const gpu = await (await pagecl.load(options)).open();
    const x = gpu.buffer(Int32Array, 3);
    (await gpu.build("kernel void k(global int* x) { x[get_global_id(0)] = get_global_id(0) * " + step + "; }")).kernels.k(3, x);
    return { builtIn: gpu.device.builtIn, values: [...await x.read()] };
  };
  window.load = pagecl.load;
</script>`;
const pages = { ...npmPages(), "/": body, "/isolated": { body, headers: ISOLATED } };
const LLVM = Object.keys(pages).find((path) => path.includes("/llvm-"));

let server;
beforeAll(async () => {
  server = await serve({ pages });
});
afterAll(() => server.close());

async function open(launched, url) {
  const page = await launched.browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  return page;
}

describe.each(BROWSERS)("with no extension in %s", (browser) => {
  let launched;
  beforeAll(async () => {
    launched = await launch({ browser, extension: false });
  });
  afterAll(() => launched.close());

  test("a failed download says so and can be retried, shows its progress, and is then kept", async () => {
    const whole = pages[LLVM];
    onTestFinished(() => {
      pages[LLVM] = whole;
    });
    const page = await open(launched, `${server.origin}/`);
    const failure = () => page.evaluate("count({}, 2).catch((error) => error.message)");
    delete pages[LLVM];
    expect(await failure()).toMatch(/CL_COMPILER_NOT_AVAILABLE.*llvm.*404.*Build again/);
    pages[LLVM] = "<!doctype html>Sign in to use this network.";
    expect(await failure()).toMatch(/llvm.* bytes, and should have/);
    pages[LLVM] = whole;
    expect(await page.evaluate("count({ onProgress: (last) => Object.assign(window, { last }) }, 2)")).toEqual({
      builtIn: true,
      values: [0, 2, 4],
    });
    const { loaded, total } = await page.evaluate("last");
    expect(loaded).toBe(total);
    expect(total).toBeGreaterThan(whole.body.length);
    delete pages[LLVM];
    await page.reload();
    expect((await page.evaluate("count({}, 3)")).values).toEqual([0, 3, 6]);
  });

  test("without isolation there is one thread, and a blocking call says what to do", async () => {
    const page = await open(launched, `${server.origin}/`);
    expect(await page.evaluate("load().then((cl) => cl.devices()).then(([it]) => it.computeUnits)")).toBe(1);
    const block = "(async () => cl.clGetPlatformInfo(cl.clGetPlatformIDs()[0], cl.CL_PLATFORM_NAME))().catch(String)";
    expect(await page.evaluate(block)).toMatch(/PAGECL_CANNOT_BLOCK.*cross-origin isolated.*cl\.async/);
  });

  test("with isolation it has every core, and the first call after cl.close() can block", async () => {
    const page = await open(launched, `${server.origin}/isolated`);
    const cores = await page.evaluate("navigator.hardwareConcurrency");
    expect(await page.evaluate("load().then((cl) => cl.devices()).then(([it]) => it.computeUnits)")).toBe(cores);
    const reopen =
      "(() => { cl.close(); try { return cl.clGetPlatformIDs().length; } catch (error) { if (!/are starting/.test(error)) throw error; } })()";
    await page.waitForFunction(reopen, { polling: 2000 });
  });
});

describe("with the extension", () => {
  let launched;
  beforeAll(async () => {
    const refused = server.originAt("other.test");
    const sites = [{ origin: refused, top: refused, access: "deny" }];
    launched = await launch({ browser: "chromium", allow: [server.origin], settings: { sites } });
  });
  afterAll(() => launched.close());

  test("an allowed site gets the extension's cl, unless it asks for the built-in devices", async () => {
    const page = await open(launched, `${server.origin}/`);
    expect(await page.evaluate("load().then((it) => it === pagecl)")).toBe(true);
    expect(await page.evaluate("count({}, 2)")).toEqual({ builtIn: false, values: [0, 2, 4] });
    expect(await page.evaluate("count({ builtIn: true }, 2)")).toEqual({ builtIn: true, values: [0, 2, 4] });
  });

  test("a site that is refused, on an insecure origin, gets the built-in devices as its cl", async () => {
    const page = await open(launched, `${server.originAt("other.test")}/`);
    expect(await page.evaluate("count({}, 2)")).toEqual({ builtIn: true, values: [0, 2, 4] });
    expect(await page.evaluate("load().then((it) => it === cl && it !== pagecl)")).toBe(true);
  });
});
