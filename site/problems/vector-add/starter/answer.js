// This part is not timed. `source` is the text of kernel.cl.
const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ a, b }) {
  const c = gpu.buffer(Float32Array, a.length);
  kernels.add({ global: a.length }, gpu.buffer(a), gpu.buffer(b), c);
  return c.read();
}
