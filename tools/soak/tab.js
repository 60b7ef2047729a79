// Computes and checks for ever, and opens a new session whenever one is lost.
const tally = { rounds: 0, losses: 0, failedStarts: 0, lanes: {}, faults: [] };
window.tally = tally;

// The tab reports eight cores, so that its large transfers go by stripes on any machine.
Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 });

const source = await (await fetch("work.cl")).text();
const random = (limit) => Math.floor(Math.random() * limit);

async function hasStripes() {
  const names = await Array.fromAsync((await navigator.storage.getDirectory()).keys());
  return names.some((name) => name.endsWith("."));
}

async function round(gpu, kernels) {
  // From a few bytes to several stripes' worth.
  const length = 1 + random(2 ** random(23));
  const salt = random(2 ** 32);
  const input = Uint32Array.from({ length }, (_, i) => salt + i);
  const buffer = gpu.buffer(input);
  kernels.scramble({ global: length, local: 1 }, buffer, salt);
  const output = await buffer.read();
  buffer.dispose();
  const isRight = (value, i) => output[i] === (Math.imul(value, 2654435761) + (i ^ salt)) >>> 0;
  if (!input.every(isRight)) tally.faults.push(`a wrong result among ${length} values`);
  tally.lanes[gpu.cl.lane.name] = true;
  if (length > 2 ** 20) tally.lanes.stripes ||= await hasStripes();
  tally.rounds++;
}

for (;;) {
  try {
    const gpu = await cl.open();
    const { kernels } = await gpu.build(source);
    for (;;) {
      await round(gpu, kernels);
      await new Promise((resolve) => setTimeout(resolve, random(20)));
    }
  } catch (error) {
    // A supervisor that is killed before its first message looks like one that cannot start.
    if (error.name === "PAGECL_HOST_MISSING" && error.message.includes("did not start")) {
      tally.failedStarts++;
    } else if (error.name !== "PAGECL_SESSION_LOST") {
      tally.faults.push(`${error.name}: ${error.message}`);
      break;
    }
    tally.losses++;
  }
}
