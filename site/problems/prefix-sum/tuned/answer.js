const BLOCK = 512;
const gpu = await cl.open();
const { kernels } = await gpu.build(source, { defines: { BLOCK } });
let list;
let starts;

export async function solve({ values }) {
  const blocks = values.length / BLOCK;
  list ??= gpu.buffer(Uint32Array, values.length);
  starts ??= gpu.buffer(Uint32Array, blocks);
  await list.write(values);
  kernels.totalBlock({ global: blocks }, list, starts);
  kernels.totalsToStarts({ global: 1 }, starts, blocks);
  kernels.scanBlock({ global: blocks }, list, starts);
  return list.read(values);
}
