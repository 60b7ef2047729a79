const RUN = 128;
const gpu = await cl.open();
const { kernels } = await gpu.build(source, { defines: { RUN } });
const centres = gpu.buffer(Float32Array, 64);
let kept;

export async function solve({ points, k, rounds }) {
  const runs = points.length / 4 / RUN;
  kept ??= {
    all: gpu.buffer(Float32Array, points.length),
    sums: gpu.buffer(Float32Array, runs * k * 4),
    counts: gpu.buffer(Int32Array, runs * k),
  };
  await Promise.all([kept.all.write(points), centres.write(points.subarray(0, 4 * k))]);
  for (let round = 0; round < rounds; round++) {
    kernels.sumRun({ global: runs }, kept.all, centres, kept.sums, kept.counts);
    kernels.combine({ global: k }, kept.sums, kept.counts, runs, centres);
  }
  return centres.read();
}
