/** Runs cases on request, in the page or in a Worker that the page has attached. */
import { connect } from "../../../sdk/core/index.ts";
import { createRig, exercised } from "./rig.ts";
import { SUITES } from "./suites.ts";

const attachedSession = globalThis.document ? undefined : connect();
let rig;

const commands = {
  async start(mode) {
    const cl = (await attachedSession) ?? globalThis.cl;
    const lane = await cl.ready();
    rig = await createRig(cl, mode);
    return lane;
  },
  /** Resolves to "" or to what went wrong. */
  run: (suite, name) =>
    SUITES[suite][name](rig).then(
      () => "",
      (error) => `${error.message}\n${error.stack}`,
    ),
  exercised: () => [...exercised],
};

if (!globalThis.document) {
  self.onmessage = async ({ data: [name, values] }) => postMessage(await commands[name](...values));
} else if (location.hash === "#worker") {
  const worker = new Worker("/in-page.js");
  let attached;
  globalThis.command = async (name, values) => {
    attached ??= cl.attach(worker);
    await attached;
    worker.postMessage([name, values]);
    return new Promise((resolve) => worker.addEventListener("message", ({ data }) => resolve(data), { once: true }));
  };
} else {
  globalThis.command = (name, values) => commands[name](...values);
}
