import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addFrame, chromiumOnly, eventually, html } from "../harness/rig.ts";
import { openOptions } from "./drivers.ts";

export const optionsPages = {
  "/globals": html(`<script>
    var found = ["cl", "pagecl", "webcl", "WebCLBuffer"].filter((name) => name in window);
  </script>`),
};

export function optionsTests(browser, rig) {
  test("a site that is typed in is granted, and forgetting it ends its live session", async () => {
    const { page, save, enter, text } = await openOptions(rig);
    await enter("#new-origin", "example.test");
    await eventually(async () => expect(await text("#problem")).toContain("https://"));
    await save(() => enter("#new-origin", `${rig.site.toUpperCase()}/some/page`));
    expect(await text("#sites")).toContain(rig.site);

    const site = await rig.open();
    await site.evaluate("jobs.endless()");
    await save(() => page.click("#sites button"));
    expect((await site.evaluate("pending"))[0].name).toBe("PAGECL_SESSION_LOST");
    expect(rig.readSettings().sites).toEqual([]);
  });

  test("a site that is off has no globals in any frame and gets no session, until it is on again", async () => {
    rig.allow();
    const { page, save } = await openOptions(rig);
    await save(() => page.select("#sites select", "off"));
    const site = await rig.open("/globals");
    expect(await site.evaluate("found.length")).toBe(0);
    expect(await (await addFrame(site, { srcdoc: "<p>inner" })).evaluate("'pagecl' in window")).toBe(false);
    const answer = await site.evaluate(() => {
      const { send, take } = rawChannel(1000);
      send({ type: "open" });
      return take();
    });
    expect(answer).toMatchObject({ type: "closed", name: "PAGECL_NOT_ALLOWED" });
    expect(await (await rig.open("/globals", rig.other)).evaluate("found")).toContain("pagecl");

    await save(() => page.select("#sites select", "allow"));
    await site.reload();
    expect(await site.evaluate("found")).toContain("pagecl");
  });

  test("the forced port lane and a limit hold for the next session", async () => {
    rig.allow();
    const { page, save, enter } = await openOptions(rig);
    await save(() => page.click("#force-port"));
    await save(() => enter("#memoryBytes", "1"));

    const site = await rig.open();
    expect(await site.evaluate("cl.ready().then(({ name }) => name)")).toBe("port");
    const error = await site.evaluate("outcome(async () => (await cl.open()).buffer(Uint8Array, 2 ** 21).read())");
    expect(error.message).toMatch(/limit of 1 MiB.*"Buffers and images of a session"/);
  });

  test("a limit that is raised as its error advises holds at once, and the session keeps its buffers", async () => {
    const low = { memoryBytes: 2 ** 20, objects: 40, sourceBytes: 100, queuedCommands: 4 };
    rig.writeSettings({ sites: [], limits: low });
    rig.allow();
    const site = await rig.open();
    await site.evaluate(async () => {
      const gpu = await cl.open();
      const kept = gpu.buffer(Int32Array.of(7));
      const behindGate = async (count) => {
        const gate = await cl.async.clCreateUserEvent(gpu.context);
        await cl.async.clEnqueueBarrierWithWaitList(gpu.queue, [gate]);
        for (let round = 0; round < count; round++) kept.fill(7);
        await cl.async.clSetUserEventStatus(gate, cl.CL_COMPLETE);
        await gpu.finish();
      };
      const attempts = [
        () => gpu.buffer(Uint8Array, 2 ** 21).read(),
        () => cl.async.clCreateProgramWithSource(gpu.context, " ".repeat(200)),
        () => behindGate(10),
        () => Promise.all(Array.from({ length: 50 }, () => gpu.buffer(Int32Array, 1).read())),
      ];
      window.tryAll = async () => {
        const advice = [];
        for (const attempt of attempts) advice.push(/raise "(\w+)/.exec((await outcome(attempt))?.message)?.[1] ?? "");
        return advice;
      };
      window.held = { kept };
    });
    expect(await site.evaluate("tryAll()")).toEqual(["Buffers", "Source", "Queued", "Objects"]);
    const { page, save } = await openOptions(rig);
    await save(() => page.click("#restore-limits"));
    await eventually(async () => expect(await site.evaluate("tryAll()")).toEqual(["", "", "", ""]));
    expect(await site.evaluate("held.kept.read().then(([value]) => value)")).toBe(7);
  });

  test("the CPU can be given to pages that ask only for a GPU", async () => {
    const { page, save } = await openOptions(rig);
    await save(() => page.click("#cpu-as-gpu"));
    expect(rig.readSettings().cpuAsGpu).toBe(true);
  });

  test("limits are refused and shown in the page's own labels and units, and their defaults can be restored", async () => {
    const { page, save, enter, text } = await openOptions(rig);
    const values = () => page.$$eval("#limits input", (inputs) => inputs.map(({ value }) => value));
    const refused = async (selector, value, message) => {
      await enter(selector, value);
      await eventually(async () => expect(await text("#problem")).toContain(message));
      await page.evaluate("document.querySelector('#limits').reset()");
    };
    const hostDefaults = await values();
    await refused("#memoryBytes", "0", "“Buffers and images of a session” must be a number above 0");
    await refused("#waitSeconds", "1.5", "“Longest wait for a kernel or a build” must be a whole number from 1");
    await save(() => enter("#memoryBytes", "0.1"));
    expect([(await values())[0], rig.readSettings().limits.memoryBytes]).toEqual(["0.1", 104858]);
    expect(await text("#limits")).toContain("Default: 32,768 MiB");
    await save(() => page.click("#restore-limits"));
    expect(await values()).toEqual(hostDefaults);
  });

  test("nothing lies outside a window that is 420 px wide", async () => {
    rig.allow("https://a-site-with-a-rather-long-name.subdomain.example.test:8443", rig.other);
    await rig.ownPage.evaluate(async () => {
      const frame = Object.assign(document.createElement("iframe"), { src: "options.html", width: 420 });
      window.narrow = document.body.appendChild(frame).contentWindow;
    });
    await eventually(async () =>
      expect(await rig.ownPage.evaluate("narrow.document.body.innerText")).toContain("8443"),
    );
    const { overflow, nameWidth } = await rig.ownPage.evaluate(() => {
      const { scrollWidth, clientWidth } = narrow.document.documentElement;
      const nameWidth = narrow.document.querySelector("#sites .name").offsetWidth;
      narrow.frameElement.remove();
      return { overflow: scrollWidth - clientWidth, nameWidth };
    });
    expect(overflow).toBe(0);
    expect(nameWidth).toBeGreaterThan(300);
  });

  test("a damaged settings file is reported and kept", async () => {
    writeFileSync(rig.launched.settingsFile, "{ <b>damaged");
    const { text } = await openOptions(rig);
    expect(await text("#problem")).toContain("settings.json");
    expect(readFileSync(rig.launched.settingsFile, "utf8")).toBe("{ <b>damaged");
  });

  chromiumOnly(browser, "Firefox has no Document-Isolation-Policy", () => {
    test("fast blocking isolates that site alone", async () => {
      rig.allow();
      const { page, save } = await openOptions(rig);
      const isIsolated = async (origin) => (await rig.open("/", origin)).evaluate("crossOriginIsolated");
      await save(() => page.click("#sites input"));
      expect([await isIsolated(rig.site), await isIsolated(rig.other)]).toEqual([true, false]);
      await save(() => page.click("#sites input"));
      expect(await isIsolated(rig.site)).toBe(false);
    });
  });
}
