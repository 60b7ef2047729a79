/** Large transfers by stripes, and each way in which a stripe can fail. */
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { BROWSERS, launch } from "../../../tools/browser/launch.ts";
import { ISOLATED, serve } from "../../../tools/browser/serve.ts";
import { hostProcesses } from "../../../tools/processes.ts";
import { chromiumOnly } from "../harness/rig.ts";

const servers = {};
beforeAll(async () => {
  const site = {
    root: `${import.meta.dirname}/pages`,
    pages: { "/": '<!doctype html><script src="/stripes.js"></script>' },
  };
  servers.plain = await serve(site);
  servers.isolated = await serve({ ...site, headers: ISOLATED });
});
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));

describe.each(BROWSERS)("%s", (browser) => {
  let launched;
  beforeAll(async () => {
    launched = await launch({ browser, allow: Object.values(servers).map(({ origin }) => origin) });
  });
  afterAll(() => launched.close());

  async function visit(site) {
    const page = await launched.browser.newPage();
    onTestFinished(() => page.close());
    await page.goto(servers[site].origin, { timeout: 0 });
    return page;
  }

  // A stripe in a Worker is a Worker's Worker. This is sure to fail if `launch` lets Firefox stall those.
  test("under automation, a Worker can start a hundred others", async () => {
    const started = await (await visit("plain")).evaluate(
      () =>
        new Promise((resolve) => {
          new Worker("/nests.js").onmessage = ({ data }) => resolve(data);
        }),
    );
    expect(started).toBe(100);
  });

  test.each([
    ["plain", ["striped", "plain"]],
    ["isolated", Array(4).fill("striped")],
  ])("on a page that is %s, and in its Worker, the bytes come back in each way of copying", async (site, expected) => {
    const outcomes = await (await visit(site)).evaluate(async () => {
      const worker = new Worker("/stripes.js");
      const inWorker = new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data)));
      await cl.attach(worker);
      return [await inWorker, await everyWay(await openWithStripes(cl))];
    });
    expect(outcomes).toEqual([expected, expected]);
  });

  test.each([
    ["plain", false],
    ["isolated", true],
  ])("reads into one array land in the order of their queue, on a page that is %s", async (site, blocking) => {
    const outcomes = await (await visit(site)).evaluate(async (blocking) => {
      const gpu = await openWithStripes(cl);
      const calls = blocking ? cl : cl.async;
      const [first, second] = [randomWords(false, 2 ** 21), randomWords(false, 2 ** 21)];
      const buffers = [gpu.buffer(first), gpu.buffer(second)];
      const outcomes = [];
      for (const length of [4, second.length, 4, second.length]) {
        const into = randomWords(blocking, first.length);
        await calls.clEnqueueReadBuffer(gpu.queue, buffers[0].handle, false, 0, into.byteLength, into);
        const end = into.length - length;
        await calls.clEnqueueReadBuffer(gpu.queue, buffers[1].handle, true, 0, 4 * length, into.subarray(end));
        await calls.clFinish(gpu.queue);
        outcomes.push(into.findIndex((word, index) => word !== (index < end ? first[index] : second[index - end])));
      }
      return outcomes;
    }, blocking);
    expect(outcomes).toEqual([-1, -1, -1, -1]);
  });

  test("a large write that is spoiled and waits for a user event lets the call through that sets the event", async () => {
    const outcome = await (await visit("plain")).evaluate(async () => {
      const gpu = await openWithStripes(cl);
      const { kernels } = await gpu.build("kernel void clear(global uint *x) { x[0] = 0; }");
      const [buffer, gate] = [gpu.buffer(Uint32Array, 2 ** 23), cl.clCreateUserEvent(gpu.context)];
      await cl.async.clEnqueueMarkerWithWaitList(gpu.queue, [gate]);
      kernels.clear({ global: 2 ** 20, local: 2 ** 20 }, buffer);
      await buffer.write(randomWords(false, 2 ** 23));
      cl.clSetUserEventStatus(gate, cl.CL_COMPLETE);
      return [await gpu.finish().catch(({ name }) => name), await thereAndBack(gpu)];
    });
    expect(outcome).toEqual([expect.stringMatching(/^CL_INVALID_WORK/), ""]);
  });

  test("a blocking call gets through in the middle of awaited transfers, and a held read starves no other", async () => {
    const outcome = await (await visit("plain")).evaluate(async () => {
      const gpu = await openWithStripes(cl);
      const [sent, other] = [randomWords(false, 2 ** 23), await cl.open()];
      const [buffer, back] = [gpu.buffer(Uint32Array, sent.length), new Uint32Array(sent.length)];
      const gate = cl.clCreateUserEvent(gpu.context);
      const written = buffer.write(sent);
      const last = cl.clEnqueueReadUint32Array(gpu.queue, buffer.handle, 4 * sent.length - 8192, 1)[0];
      await written;
      await cl.async.clEnqueueReadBuffer(gpu.queue, buffer.handle, false, 0, back.byteLength, back, [gate]);
      const meanwhile = await thereAndBack(other);
      cl.clSetUserEventStatus(gate, cl.CL_COMPLETE);
      await gpu.finish();
      return [last === sent.at(-2048), meanwhile, back.every((word, index) => word === sent[index])];
    });
    expect(outcome).toEqual([true, "", true]);
  });

  test.each([
    ["plain", false],
    ["isolated", true],
  ])("on a page that is %s, Workers killed in a write and in a read cost only time", async (site, blocking) => {
    const outcome = await (await visit(site)).evaluate(async (blocking) => {
      const gpu = await openWithStripes(cl);
      while (stripes.length < 3) await pause();
      const killNext = () =>
        whenCopying((worker) => {
          worker.terminate();
          whenCopying(() => {});
        });
      killNext();
      return thereAndBack(gpu, { blocking, shared: blocking, between: killNext });
    }, blocking);
    expect(outcome).toBe("");
  });

  test("a small session makes no stripes, the page cannot write to one, and they end when idle and start again", async () => {
    const outcome = await (await visit("plain")).evaluate(async () => {
      const stripeFiles = async () => (await files()).filter((name) => name.endsWith("."));
      await thereAndBack(await cl.open(), { bytes: 3 * 2 ** 20 });
      const small = [stripes.length, (await stripeFiles()).length];
      const gpu = await openWithStripes(cl);
      const entry = await (await navigator.storage.getDirectory()).getFileHandle((await stripeFiles())[0]);
      const refusal = await entry.createWritable().catch(({ name }) => name);
      while ((await stripeFiles()).length > 0) await pause();
      const again = [];
      while (stripes.length < 6 || again.length < 3) again.push(await thereAndBack(gpu, { bytes: 2 ** 23 }));
      return [small, refusal, again.join("")];
    });
    expect(outcome).toEqual([[0, 0], "NoModificationAllowedError", ""]);
  });

  test("a host that is killed in the middle of a copy gives an error, and a new session works", async () => {
    const page = await visit("plain");
    const before = hostProcesses(launched.browser.process().pid).workers;
    await page.exposeFunction("killHost", () => {
      for (const pid of hostProcesses(launched.browser.process().pid).workers)
        if (!before.includes(pid)) process.kill(pid, "SIGKILL");
    });
    const outcome = await page.evaluate(async () => {
      const gpu = await openWithStripes(cl);
      whenCopying(() => {
        killHost();
        whenCopying(() => {});
      });
      let outcome = "";
      while (outcome === "") outcome = await thereAndBack(gpu).catch(({ name }) => name);
      return [outcome, await thereAndBack(await cl.open())];
    });
    expect(outcome).toEqual(["PAGECL_SESSION_LOST", ""]);
  });

  chromiumOnly(browser, "no driver can change a site's quota in Firefox", () => {
    test("a quota that fills after the first stripe leaves that one to work", async () => {
      const page = await visit("plain");
      const devtools = await page.createCDPSession();
      const { origin } = servers.plain;
      await page.evaluate("cl.ready()");
      const { usage } = await devtools.send("Storage.getUsageAndQuota", { origin });
      await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: usage + 9 * 2 ** 20 });
      onTestFinished(() => devtools.send("Storage.overrideQuotaForOrigin", { origin }));
      const outcome = await page.evaluate(async () => {
        // Chromium checks the quota for each file apart, so three that grow at once can all pass. These take turns.
        const { postMessage } = Worker.prototype;
        let turn = Promise.resolve();
        Worker.prototype.postMessage = function (message, transfer) {
          if (!message.marker) return postMessage.call(this, message, transfer);
          const created = new Promise((resolve) => this.addEventListener("message", resolve));
          turn = turn.then(() => postMessage.call(this, message, transfer)).then(() => created);
        };
        const gpu = await cl.open();
        const outcomes = [];
        const stripeFiles = async () => (await files()).filter((name) => name.endsWith(".")).length;
        while (outcomes.length < 4 || (await stripeFiles()) > 2) outcomes.push(await thereAndBack(gpu));
        return outcomes.join("");
      });
      expect(outcome).toBe("");
    });
  });
});
