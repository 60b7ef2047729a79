/** A Worker that starts Workers, one after the other, and says how many have run. */
const script = URL.createObjectURL(new Blob(["postMessage(0)"], { type: "text/javascript" }));
let started = 0;

function startNext() {
  const worker = new Worker(script);
  worker.onmessage = () => {
    worker.terminate();
    if (++started < 100) startNext();
    else postMessage(started);
  };
}

startNext();
