// This part is not timed. `source` is the text of kernel.cl.
const gpu = await cl.open({ fp64: true });
const { kernels } = await gpu.build(source);

export async function solve({ masses, positions, velocities, steps, dt }) {
  const p = gpu.buffer(positions);
  const v = gpu.buffer(velocities);
  for (let step = 0; step < steps; step++) {
    // Change the velocities first. That needs the input's `softening` too.
    kernels.move({ global: 3 * masses.length }, p, v, dt);
  }
  return p.read();
}
