// This part is not timed. `source` is the text of kernel.cl.
const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ n, a }) {
  const base = gpu.buffer(a);
  const square = gpu.buffer(Float32Array, n * n);
  kernels.multiply({ global: [n, n] }, base, base, square, n);
  // That is meant to be the second power. Go on to the tenth.
  return square.read();
}
