/** The blocking trials in a Worker with a session of its own. The page's bundle is that Worker's script too. */
import { connect } from "pagecl";
import type { Figures, Trial, Work } from "../work.ts";
import { blockingTrial } from "./blocking.ts";
import { openDevice } from "./pagecl.ts";

type Order = { work: Work; deviceName: string; repeats: number };

export async function workerTrial(work: Work, deviceName: string): Promise<Trial> {
  const worker = new Worker("page.js");
  const link = await cl.attach(worker);
  return {
    sample: (repeats) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }: MessageEvent<Figures | Error>) =>
          data instanceof Error ? reject(data) : resolve(data);
        worker.postMessage({ work, deviceName, repeats } satisfies Order);
      }),
    close() {
      link.close();
      worker.terminate();
    },
  };
}

export function serveTrials(): void {
  const connected = connect();
  let trial: Trial | undefined;
  const sample = async ({ work, deviceName, repeats }: Order): Promise<Figures> => {
    globalThis.cl = await connected;
    trial ??= await blockingTrial(await openDevice(deviceName), work);
    return trial.sample(repeats);
  };
  self.onmessage = async ({ data }: MessageEvent<Order>) =>
    postMessage(await sample(data).catch((error) => new Error(error)));
}
