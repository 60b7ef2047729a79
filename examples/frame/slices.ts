/** Long loops in JavaScript that leave the page free to paint, and to see Stop. */

const SLICE_MS = 20;

/** Unlike a timer, a message is not held back in a hidden tab. */
export async function letPageRun(signal: AbortSignal): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  signal.throwIfAborted();
}

/** Calls `body` for each index below `count`. Resolves to the milliseconds that it took, without the pauses. */
export async function inSlices(count: number, signal: AbortSignal, body: (index: number) => void): Promise<number> {
  let spent = 0;
  let paused = 0;
  // Reading the clock costs more than a small body, so it is read after batches that grow.
  for (let index = 0, batch = 1; index < count; ) {
    const start = performance.now();
    for (const end = Math.min(count, index + batch); index < end; index++) body(index);
    const ms = performance.now() - start;
    spent += ms;
    batch = ms < SLICE_MS / 4 ? batch * 2 : Math.ceil(batch / 2);
    if (spent - paused < SLICE_MS) continue;
    paused = spent;
    await letPageRun(signal);
  }
  return spent;
}

export async function filled<Values extends { length: number; [index: number]: number }>(
  values: Values,
  signal: AbortSignal,
  valueAt: (index: number) => number,
): Promise<Values> {
  await inSlices(values.length, signal, (index) => {
    values[index] = valueAt(index);
  });
  return values;
}

/** How many of the indices below `count` pass the test. */
export async function countOf(count: number, signal: AbortSignal, test: (index: number) => boolean): Promise<number> {
  let passed = 0;
  await inSlices(count, signal, (index) => {
    if (test(index)) passed++;
  });
  return passed;
}
