// This part is not timed. `source` is the text of kernel.cl.
const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ points, k, rounds }) {
  const n = points.length / 4;
  const data = gpu.buffer(points);
  const centres = gpu.buffer(points.slice(0, 4 * k));
  const labels = gpu.buffer(Int32Array, n);
  for (let round = 0; round < rounds; round++) {
    kernels.label({ global: n }, data, centres, k, labels);
    // Move each centre to the mean of its points.
  }
  return centres.read();
}
