const gpu = await cl.open();
const { kernels } = await gpu.build(source);

export async function solve({ values }, { pieces = 65536 }) {
  const n = values.length;
  let [from, to] = [gpu.buffer(values), gpu.buffer(Uint32Array, n)];
  for (let distance = 1; distance < n; distance *= 2) {
    kernels.pass({ global: pieces, local: Math.ceil(pieces / 1024) }, from, to, n, distance);
    [from, to] = [to, from];
  }
  return from.read();
}
