/** Runs `task` as a task of its own, without the delay of a timer. Requests made before it runs count as one. */
export function taskScheduler(task: () => void): () => void {
  let scheduled = false;
  const run = (): void => {
    scheduled = false;
    task();
  };
  const post = taskPoster(run);
  return () => {
    if (!scheduled) post();
    scheduled = true;
  };
}

/** In Chromium a message to oneself goes through the IPC layer, and costs several times what a posted task does. */
function taskPoster(run: () => void): () => void {
  const { scheduler } = globalThis as { scheduler?: { postTask?(task: () => void): Promise<void> } };
  const postTask = scheduler?.postTask?.bind(scheduler);
  if (postTask) return () => void postTask(run);
  // In Node.js a port that is listened to would keep the process from ending.
  if ("process" in globalThis && "setImmediate" in globalThis)
    return () => void Reflect.get(globalThis, "setImmediate")(run);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = run;
  return () => port2.postMessage(null);
}
