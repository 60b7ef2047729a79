const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ points, k, rounds }, { pieces = 65536 }) {
  const count = points.length / 4;
  const [all, centres] = [gpu.buffer(points), gpu.buffer(points.slice(0, 4 * k))];
  const labels = gpu.buffer(Int32Array, count);
  for (let round = 0; round < rounds; round++) {
    kernels.label({ global: pieces, local: Math.ceil(pieces / 1024) }, all, count, centres, k, labels);
    kernels.average({ global: k, local: 1 }, all, count, labels, centres);
  }
  return centres.read();
}
