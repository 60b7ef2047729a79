const BLOCK = 16;
const gpu = await cl.open();
const { kernels } = await gpu.build(source, { defines: { BLOCK } });
let matrix;

export async function solve({ n, a }) {
  matrix ??= gpu.buffer(Float32Array, n * n);
  await matrix.write(a);
  for (let corner = 0; corner < n; corner += BLOCK) {
    const rest = n - corner - BLOCK;
    kernels.factorBlock({ global: 1, local: 1 }, matrix, n, corner);
    if (rest === 0) break;
    // Some drivers compile a kernel anew for each size of work-group, so the size stays the same as the rest shrinks.
    kernels.solveStrips({ global: rest, local: BLOCK }, matrix, n, corner);
    kernels.updateRest({ global: [rest / BLOCK, rest], local: [1, BLOCK] }, matrix, n, corner);
  }
  return matrix.read(a);
}
