// Runs in a page or its Worker. It reports more cores than the machine has, and keeps hold of PageCL's Workers.
Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 });
const MIB = 2 ** 20;
const stripes = [];
let copies = 0;
let onCopy = () => {};
const { postMessage: post } = Worker.prototype;
Worker.prototype.postMessage = function (message, transfer) {
  if (message.marker) stripes.push(this);
  post.call(this, message, transfer);
  if (message.job) onCopy(this, ++copies);
};

const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
const files = async () => Array.fromAsync((await navigator.storage.getDirectory()).keys());

function randomWords(shared, length) {
  const words = new Uint32Array(new (shared ? SharedArrayBuffer : ArrayBuffer)(4 * length));
  const seed = Math.random() * 2 ** 32;
  for (let index = 0; index < length; index++) words[index] = Math.imul(index, 2654435761) ^ seed;
  return words;
}

/** Resolves to "" if the bytes come back. `between` runs after the write. */
async function thereAndBack(gpu, { shared = false, blocking = false, bytes = 21 * MIB + 12, between = () => {} } = {}) {
  const [sent, back] = [randomWords(shared, bytes / 4), randomWords(shared, bytes / 4)];
  const buffer = gpu.buffer(Uint32Array, sent.length);
  const calls = blocking ? gpu.cl : gpu.cl.async;
  const given = shared ? gpu.hostArray(Uint32Array, sent.length) : new Uint32Array(sent.length);
  given.set(sent);
  const written = calls.clEnqueueWriteBuffer(gpu.queue, buffer.handle, false, 0, bytes, given);
  if (!shared) given.fill(0);
  const statuses = [await written];
  between();
  statuses.push(await calls.clEnqueueReadBuffer(gpu.queue, buffer.handle, false, 0, bytes, back));
  statuses.push(await calls.clFinish(gpu.queue));
  buffer.dispose();
  const wrong = sent.findIndex((word, index) => word !== back[index]);
  return statuses.some(Boolean) ? gpu.cl.lastError.message : wrong < 0 ? "" : `word ${wrong} is wrong`;
}

async function openWithStripes(cl) {
  const gpu = await cl.open();
  while (copies === 0) await thereAndBack(gpu, { bytes: 4 * MIB }).then(pause);
  return gpu;
}

/** Resolves to the outcome of each way of copying, and whether the stripes took part. */
async function everyWay(gpu) {
  const outcomes = [];
  for (const blocking of [false, true]) {
    for (const shared of crossOriginIsolated ? [false, true] : [false]) {
      const before = copies;
      outcomes.push((await thereAndBack(gpu, { shared, blocking })) || (copies > before ? "striped" : "plain"));
    }
  }
  return outcomes;
}

Object.assign(globalThis, { stripes, files, pause, randomWords, thereAndBack, openWithStripes, everyWay });
globalThis.whenCopying = (action) => {
  onCopy = action;
};

if (!globalThis.document) {
  self.onmessage = async ({ data: { pagecl } }) => {
    const cl = await (await import(pagecl.url)).default(pagecl);
    postMessage(await everyWay(await openWithStripes(cl)));
  };
}
