const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ n, a }, { pieces = n }) {
  const range = { global: pieces, local: Math.ceil(pieces / 1024) };
  const matrix = gpu.buffer(a);
  for (let pivot = 0; pivot < n - 1; pivot++) kernels.eliminate(range, matrix, n, pivot);
  return matrix.read();
}
