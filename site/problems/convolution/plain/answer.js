const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ width, height, image, weights }, { pieces = 65536 }) {
  const range = { global: pieces, local: Math.ceil(pieces / 1024) };
  const filtered = gpu.buffer(Float32Array, image.length);
  kernels.convolve(range, gpu.buffer(image), width, height, gpu.buffer(weights), filtered);
  return filtered.read();
}
