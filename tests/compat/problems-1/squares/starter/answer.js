const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export function solve({ a }) {
  const values = gpu.buffer(a);
  kernels.square({ global: a.length }, values);
  return values.read();
}
