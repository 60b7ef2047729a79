// This part is not timed. `source` is the text of kernel.cl.
const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ values }) {
  const sums = gpu.buffer(Uint32Array, values.length);
  kernels.addLeft({ global: values.length }, gpu.buffer(values), sums, 1);
  // Each element now holds the sum of two. Go on until it holds the sum of all before it.
  return sums.read();
}
