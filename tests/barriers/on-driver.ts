/** Generated kernels on the real host, with no browser. */
import { onTestFinished } from "vitest";
import { nodeClient } from "../model/node-client.ts";

/** The default device of a host with these `env` and `settings`. Its session ends with the test. */
export async function openDevice(options = {}) {
  const cl = await nodeClient(options);
  onTestFinished(() => cl.close());
  return cl.open();
}
