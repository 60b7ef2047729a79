// This part is not timed. `source` is the text of kernel.cl.
const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ a }, { pieces = 1024 }) {
  const sums = gpu.buffer(Float32Array, pieces);
  kernels.partialSums({ global: pieces }, gpu.buffer(a), a.length, sums);
  return (await sums.read()).reduce((total, sum) => total + sum);
}
