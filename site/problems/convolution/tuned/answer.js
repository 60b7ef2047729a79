const gpu = await cl.open();
const { kernels } = await gpu.build(source);
const taps = gpu.buffer(Float32Array, 49);
let pixels;
let padded;

export async function solve({ width, height, image, weights }) {
  pixels ??= gpu.buffer(Float32Array, width * height);
  padded ??= gpu.buffer(Float32Array, (width + 6) * (height + 6));
  await Promise.all([taps.write(weights), pixels.write(image)]);
  kernels.pad({ global: [width + 6, height + 6] }, pixels, padded, width, height);
  kernels.convolve({ global: [width / 16, height] }, padded, taps, pixels, width);
  return pixels.read(image);
}
