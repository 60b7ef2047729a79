/** The API's suite and the generated kernels with barriers, on the built-in GPU. */
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launch } from "../../../tools/browser/launch.ts";
import { generateKernel } from "../../barriers/generator.ts";
import { openCases, serveCases } from "../../browser/api/site.ts";
import { SUITES } from "../../browser/api/suites.ts";
import { ON_GPU, useGpu } from "./rig.ts";

describe.each([
  ["isolated", "blocking", Object.keys(SUITES).filter((name) => name !== "load")],
  ["plain", "async", ["buffers", "events"]],
])("on the GPU, %s, %s", (place, mode, suites) => {
  let server;
  let launched;
  let cases;
  beforeAll(async () => {
    server = await serveCases(ON_GPU.pages());
    launched = await launch({ browser: "chromium", ...ON_GPU.launch });
    cases = await openCases(launched.browser, server.origin, place, mode, ON_GPU.prepare);
  });
  afterAll(async () => {
    await launched?.close();
    await server?.close();
  });

  test("the GPU is the device that runs", async () => {
    expect(await cases.page.evaluate("cl.devices().then(([first]) => first.name)")).toContain("Built-in GPU");
  });
  for (const suite of suites) {
    for (const name of Object.keys(SUITES[suite])) {
      test(name, async () => expect(await cases.command("run", suite, name)).toBe(""));
    }
  }
});

describe("generated kernels with barriers", () => {
  const KERNELS = Number(process.env.BARRIER_KERNELS ?? 20);
  const IN_PROGRAM = 10;
  const rig = useGpu();

  test.each(Array.from({ length: KERNELS / IN_PROGRAM }, (_, at) => 1 + at * IN_PROGRAM))(
    "from seed %i on are right",
    async (first) => {
      const kernels = Array.from({ length: IN_PROGRAM }, (_, at) => generateKernel(first + at));
      const run = rig.on("gpu", kernels.map(({ source }) => source).join("\n"));
      for (const { name, global, local, runs } of kernels) {
        for (const { scalars, expected } of runs) {
          const out = new Uint32Array(expected.length);
          await run(name, { global, local }, out, ...scalars);
          expect([...out], name).toEqual([...expected]);
        }
      }
    },
  );
});
