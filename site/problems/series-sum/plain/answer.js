const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ a }, { pieces = 65536 }) {
  const sums = gpu.buffer(Float32Array, pieces);
  kernels.sumStretch({ global: pieces, local: Math.ceil(pieces / 1024) }, gpu.buffer(a), a.length, sums);
  let total = 0;
  for (const sum of await sums.read()) total += sum;
  return total;
}
