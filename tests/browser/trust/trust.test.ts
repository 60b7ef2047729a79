import { describe, expect, test } from "vitest";
import { BROWSERS } from "../../../tools/browser/launch.ts";
import { addFrame, chromiumOnly, eventually, html, until, useRig } from "../harness/rig.ts";

const PENDING = expect.objectContaining({ name: "PAGECL_CONSENT_PENDING" });

/** The driver loses a page that was prerendered, so this one reports through `localStorage`. */
const prerendered = (job) =>
  html(`<script>
    const atStart = document.prerendering;
    localStorage.setItem("started", location.pathname);
    outcome(() => ${job}).then((value) => localStorage.setItem("ended", JSON.stringify([atStart, document.prerendering, value])));
  </script>`);

const pages = {
  "/awaits": prerendered("cl.devices().then(({ length }) => length > 0)"),
  "/blocks": prerendered("cl.clGetPlatformIDs().length > 0"),
  "/own-variable": html("<script>var cl = cl || []; cl.push('mine');</script>"),
  "/own-element": html('<div id="cl">mine</div>'),
  "/own-function": html("<script>function cl() { return 'mine'; }</script>"),
  "/own-constant": html("<script>const cl = 'mine';</script>"),
  "/own-assignment": html("<script>'use strict'; window.cl = 'mine';</script>"),
};

/** Sends each message on a channel of its own after `opening` has been answered, and gives all that comes back. */
function sendAfterOpening(frame, opening, messages) {
  return frame.evaluate(
    async (opening, messages) => {
      const results = [];
      for (const [index, message] of messages.entries()) {
        const { send, take } = rawChannel(1000 + index);
        send({ type: "open", ...opening });
        const first = await take();
        send(message);
        results.push([first.type, (await take()).type]);
      }
      return results;
    },
    opening,
    messages,
  );
}

describe.each(BROWSERS)("%s", (browser) => {
  const rig = useRig(browser, pages);

  test("before a grant a page learns nothing of the machine, and no worker starts", async () => {
    const page = await rig.open();
    expect(await page.evaluate("outcome(() => cl.clGetPlatformIDs())")).toEqual(PENDING);
    const heard = await page.evaluate(async () => {
      const { send, take, received } = rawChannel(1000);
      send({ type: "open" });
      const first = await take();
      send({ type: "wait", ms: 300 });
      return [first, ...received];
    });
    expect(heard).toEqual([{ type: "consent", channel: 1000 }]);
    expect(rig.processes().supervisors).not.toEqual([]);
    expect(rig.processes().workers).toEqual([]);
  });

  test("a page or a frame cannot claim another origin, answer for the user, or reach the settings", async () => {
    const granted = "https://third.test";
    rig.allow(granted);
    const settings = rig.readSettings();
    const claim = { origin: granted, top: granted, once: true };
    const forgeries = [
      { type: "answer", decision: "always" },
      { type: "hello", protocol: 1, ...claim },
      { type: "setSite", protocol: 1, origin: rig.site, access: "allow" },
      { type: "frame", text: '"},{"type":"answer","decision":"always"}' },
      { type: "open", ...claim },
    ];
    const page = await rig.open();
    for (const frame of [page, await addFrame(page, { src: `${rig.other}/` })]) {
      expect(await sendAfterOpening(frame, claim, forgeries)).toEqual(forgeries.map(() => ["consent", "closed"]));
    }
    expect(rig.readSettings()).toEqual(settings);
  });

  test("a granted page cannot reach the settings either, nor send a frame above the limits", async () => {
    rig.allow();
    const settings = rig.readSettings();
    const messages = [
      { type: "setOptions", protocol: 1, lane: "port" },
      { type: "frame", text: { type: "setSite" } },
      { type: "frame", text: " ".repeat(256 * 1024 + 1) },
      { type: "frame", text: "{}", data: "A".repeat(700_000) },
    ];
    expect(await sendAfterOpening(await rig.open(), {}, messages)).toEqual(messages.map(() => ["ready", "closed"]));
    expect(rig.readSettings()).toEqual(settings);
  });

  test("a cross-origin frame needs a grant of its own under that top-level origin", async () => {
    rig.allow(rig.site);
    rig.allow(rig.other);
    const page = await rig.open();
    const frame = await addFrame(page, { src: `${rig.other}/` });
    expect(await frame.evaluate("outcome(() => cl.clGetPlatformIDs())")).toEqual(PENDING);
    rig.allow(rig.other, rig.site);
    expect(await frame.evaluate("cl.devices().then(({ length }) => length)")).toBeGreaterThan(0);
  });

  test("an opaque origin is refused, even inside a granted page", async () => {
    rig.allow();
    const page = await rig.open();
    const script =
      "<script>pagecl.devices().catch(({ name }) => name).then((got) => top.postMessage(got, '*'))</script>";
    for (const attributes of [{ sandbox: "allow-scripts", srcdoc: script }, { src: `data:text/html,${script}` }]) {
      const got = await page.evaluate((attributes) => {
        document.body.append(Object.assign(document.createElement("iframe"), attributes));
        return new Promise((resolve) => addEventListener("message", ({ data }) => resolve(data)));
      }, attributes);
      expect(got).toBe("PAGECL_NOT_ALLOWED");
    }
  });

  chromiumOnly(browser, "Firefox does not prerender", () => {
    test.each([
      ["gets its session only when it is shown", "/awaits", [true, false, true]],
      ["that blocks is loaded afresh when it is visited", "/blocks", [false, false, true]],
    ])("a prerendered page %s", async (_, path, expected) => {
      rig.allow(rig.local);
      const [watcher, page] = [await rig.open("/", rig.local), await rig.open("/", rig.local)];
      await page.evaluate((path) => {
        localStorage.clear();
        const text = JSON.stringify({ prerender: [{ urls: [path] }] });
        document.body.append(Object.assign(document.createElement("script"), { type: "speculationrules", text }));
      }, path);
      await until(() => page.evaluate(`localStorage.started === "${path}"`));
      // A session that had begun with the prerender would be ready before this one.
      await page.evaluate("cl.devices().then(() => cl.ready())");
      await page.evaluate(`setTimeout(() => location.assign("${path}"))`);
      await eventually(async () => expect(JSON.parse(await watcher.evaluate("localStorage.ended"))).toEqual(expected));
    });
  });

  test("a page without a grant cannot start any number of processes", async () => {
    const page = await rig.open();
    const last = await page.evaluate(() => {
      const channels = Array.from({ length: 65 }, (_, index) => rawChannel(1000 + index));
      for (const { send } of channels) send({ type: "open" });
      return channels.at(-1).take();
    });
    expect(last).toMatchObject({ type: "closed", name: "PAGECL_LIMIT" });
    await page.close();
    await eventually(() => expect(rig.processes().supervisors).toEqual([]));
  });

  test("sites that have their own cl keep it, and can still use pagecl", async () => {
    const page = await rig.open();
    const uses = {
      "/own-variable": "cl.join()",
      "/own-element": "cl.textContent",
      "/own-function": "cl()",
      "/own-constant": "cl",
      "/own-assignment": "cl",
    };
    for (const [path, use] of Object.entries(uses)) {
      await page.goto(rig.site + path);
      expect(await page.evaluate(`[${use}, typeof pagecl.open]`), path).toEqual(["mine", "function"]);
    }
  });
});
