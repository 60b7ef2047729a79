// This part is not timed. `source` is the text of kernel.cl.
const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ width, height, image, weights }) {
  const result = gpu.buffer(Float32Array, width * height);
  kernels.convolve({ global: [width, height] }, gpu.buffer(image), gpu.buffer(weights), result, width, height);
  return result.read();
}
