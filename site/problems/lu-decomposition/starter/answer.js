// This part is not timed. `source` is the text of kernel.cl.
const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ n, a }) {
  const lu = gpu.buffer(a);
  for (let k = 0; k < n - 1; k++) kernels.eliminate({ global: n }, lu, n, k);
  return lu.read();
}
