/** The gallery in WebKitGTK, which has Safari's engine. Puppeteer cannot drive it, so this speaks WebDriver. */
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { serve } from "../../../tools/browser/serve.ts";
import { until } from "../../browser/harness/rig.ts";
import { EXAMPLES, GALLERY, isCompiler, useHost } from "./visitor.ts";

const host = useHost(GALLERY);
const SMALLER = { "matrix-power": "?size=70", spinodal: "?size=64&steps=30", lu: "?size=150" };
const ENDED = "#status:is([data-state=passed], [data-state=failed], [data-state=stopped])";

const QUIET = {
  // Under C.UTF-8, navigator.language is no valid tag, and the charts' library throws.
  LANG: "C",
  LC_ALL: "C",
  // With no GPU, compositing would take most of the CPU.
  WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  WEBKIT_DISABLE_DMABUF_RENDERER: "1",
  WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1",
};

function useWebKit(env) {
  const home = mkdtempSync(join(tmpdir(), "pagecl-webkit-"));
  let driver;
  let address;
  let url;

  async function send(method, path, body = undefined) {
    const response = await fetch(address + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  beforeAll(async () => {
    const spare = await serve();
    await spare.close();
    address = `http://127.0.0.1:${spare.port}`;
    const options = {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, ...QUIET, ...env, HOME: home },
    } as const;
    driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${spare.port}`], options);
    await until(() => send("GET", "/status").catch(() => false));
    // The driver can wait for ever for a page that reloads itself.
    const capabilities = { alwaysMatch: { pageLoadStrategy: "none", timeouts: { script: 3000 } } };
    address += `/session/${(await send("POST", "/session", { capabilities })).sessionId}`;
  });
  afterAll(() => {
    process.kill(-driver.pid);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });

  const evaluate = (code) => send("POST", "/execute/sync", { script: `return ${code}`, args: [] });
  function text(selector) {
    const code = `location.pathname === "${url.pathname}" && document.querySelector("${selector}")?.textContent`;
    // The page may be reloading, and then the driver fails or may never answer.
    return until(() => Promise.race([evaluate(code).catch(() => null), sleep(5000)]));
  }
  async function visit(path) {
    host.asked.length = 0;
    url = new URL(path, host.server.origin);
    await send("POST", "/url", { url });
    return text(ENDED);
  }
  return { visit, text, evaluate };
}

/** On a loaded machine, a visit has timed out with no known cause, in under 2% of visits. */
const PATIENT = { retry: 2 };

describe("with shared memory, as in Safari", PATIENT, () => {
  const { visit, text, evaluate } = useWebKit({ JSC_useSharedArrayBuffer: "1" });

  test.each(EXAMPLES)("%s passes, with no compiler", async (folder) => {
    expect(await visit(`${folder}/${SMALLER[folder] ?? ""}`)).toMatch(/^✓/);
    expect(await evaluate("cl.ready().then(({ name }) => name)")).toBe("shared");
    expect(host.asked.filter(isCompiler)).toEqual([]);
  });

  test("the C program runs", async () => {
    expect(await visit("c-program/collatz.html?args=1000")).toBe("The program ended with status 0.");
    expect(await text("#output")).toContain("871");
  });

  test("a blocking build on the page's thread is refused with the cure, and one with a callback ends", async () => {
    await visit("vector-add/");
    await evaluate(`void (async () => {
      const program = webcl.createContext().createProgram("kernel void seven(global int* x) { x[0] = 7; }");
      const said = document.body.appendChild(Object.assign(document.createElement("p"), { id: "said" }));
      try {
        program.build();
      } catch ({ message }) {
        program.build(null, "", () => said.append(message, program.createKernel("seven").getInfo(webcl.KERNEL_NUM_ARGS)));
      }
    })()`);
    expect(await text("#said")).toMatch(/give the build a callback.*1$/);
  });

  test("the playground compiles other code", async () => {
    await visit("playground/");
    await evaluate(`(() => {
      document.querySelector("#status").removeAttribute("data-state");
      const file = new File(["kernel void fill(global int* out) { out[get_global_id(0)] = 7; }"], "fill.cl");
      document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer: { files: [file] } }));
    })()`);
    expect(await text(ENDED)).toMatch(/^✓ Built/);
  });
});

describe("with no shared memory, which is WebKitGTK's default", PATIENT, () => {
  const { visit, text } = useWebKit({});

  test.each(["matrix-power", "spinodal"])("%s passes on one core", async (folder) => {
    expect(await visit(`${folder}/${SMALLER[folder]}`)).toMatch(/^✓/);
    expect(await text("#lane")).toMatch(/^One core, because this browser/);
  });
});
