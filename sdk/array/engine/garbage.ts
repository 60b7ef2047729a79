/** Prompts the garbage collector, which a page cannot call. */

/** Browsers count an ArrayBuffer towards their next collection, and it costs no memory until it is touched. */
const BALLAST_BYTES = 2 ** 28;
const MOST_BALLASTS = 8;
const PATIENCE_MS = 250;

const sentinels = new FinalizationRegistry<() => void>((notify) => notify());

/** Unlike a timer, a message is not delayed in a hidden tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Resolves when an object that is garbage now has been finalized, or when the browser has had its chance. */
export async function collectGarbage(): Promise<void> {
  let collected = false;
  sentinels.register({}, () => {
    collected = true;
  });
  const ballasts: ArrayBuffer[] = [];
  for (const start = performance.now(); !collected && performance.now() - start < PATIENCE_MS; await nextTask()) {
    if (ballasts.length < MOST_BALLASTS) ballasts.push(new ArrayBuffer(BALLAST_BYTES));
  }
  // Each registry's callbacks run in a task of their own.
  await nextTask();
}
