/** What a page passes on in its own time: a session to a Worker, and a video's frame to an image. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BROWSERS } from "../../../tools/browser/launch.ts";
import { ROOT } from "../../../tools/shell.ts";
import { eventually, useRig } from "../harness/rig.ts";

const ECHO = "onmessage = ({ data, ports }) => postMessage([data, ports.length, typeof cl.open]);";
const WORKERS = {
  "sets its handler after connect()": `const cl = await connect(); ${ECHO}`,
  "connects only when the first message comes": `let session;
    onmessage = async ({ data, ports }) => postMessage([data, ports.length, typeof (await (session ??= connect())).open]);`,
  "listens for nothing until long after the page has attached it": `
    await new Promise((resolve) => (new BroadcastChannel("go").onmessage = resolve));
    await new Promise((resolve) => setTimeout(resolve, 200));
    const cl = await connect(); ${ECHO} postMessage("ready");`,
};
const pages = { "/pagecl.js": readFileSync(join(ROOT, "build/npm/index.js")) };
pages["/closes.js"] =
  `import { connect } from "/pagecl.js"; await connect(); onmessage = () => close(); postMessage(0);`;
for (const [index, code] of Object.values(WORKERS).entries())
  pages[`/${index}.js`] = `import { connect } from "/pagecl.js"; ${code}`;

describe.each(BROWSERS)("%s", (browser) => {
  const rig = useRig(browser, pages);

  test.each(Object.keys(WORKERS).map((name, index) => [name, index]))(
    "a Worker that %s gets its session and its messages in order",
    async (_, index) => {
      rig.allow();
      const page = await rig.open();
      const replies = await page.evaluate(async (index) => {
        const worker = new Worker(`/${index}.js`, { type: "module" });
        await cl.attach(worker);
        if (index === 2) {
          const timer = setInterval(() => new BroadcastChannel("go").postMessage(0), 50);
          await new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));
          clearInterval(timer);
        }
        worker.postMessage("first", [new MessageChannel().port1]);
        worker.postMessage("second");
        const replies = [];
        return new Promise((resolve) =>
          worker.addEventListener("message", ({ data }) => replies.push(data) === 2 && resolve(replies)),
        );
      }, index);
      expect(replies).toEqual([
        ["first", 1, "function"],
        ["second", 0, "function"],
      ]);
    },
  );

  test("a session ends with its Worker, whether that is terminated or closes itself", async () => {
    rig.allow();
    const page = await rig.open();
    await page.evaluate(async () => {
      const [early, late, closing] = [0, 1, 2].map(() => new Worker("/closes.js", { type: "module" }));
      for (const worker of [early, late, closing]) {
        const connected = new Promise((resolve) => worker.addEventListener("message", resolve));
        await cl.attach(worker);
        if (worker === early) early.terminate();
        else await connected;
      }
      late.terminate();
      closing.postMessage("close");
    });
    await eventually(() => expect(rig.processes()).toMatchObject({ supervisors: [], workers: [] }));
  });

  test("an image of a video has the stream's size, whatever the element's", async () => {
    rig.allow();
    const page = await rig.open();
    const found = await page.evaluate(async () => {
      const canvas = document.body.appendChild(
        Object.assign(document.createElement("canvas"), { width: 32, height: 16 }),
      );
      const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#fff" });
      const timer = setInterval(() => context.fillRect(16, 0, 16, 16), 20);
      const video = Object.assign(document.createElement("video"), {
        width: 5,
        height: 5,
        muted: true,
        srcObject: canvas.captureStream(),
      });
      await document.body.appendChild(video).play();
      const gpu = await cl.open();
      let frame;
      do frame = await gpu.image(video).read();
      while (frame.data.every((value) => value === 0));
      clearInterval(timer);
      return [frame.width, frame.height, frame.data[0] < 50, frame.data.at(-4) > 200];
    });
    expect(found).toEqual([32, 16, true, true]);
  });
});
