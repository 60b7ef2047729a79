const gpu = await cl.open({ fp64: true });
const { kernels } = await gpu.build(source);

export async function solve({ masses, positions, velocities, steps, dt, softening }, { pieces = masses.length }) {
  const n = masses.length;
  const [m, p, v] = [masses, positions, velocities].map((values) => gpu.buffer(values));
  for (let step = 0; step < steps; step++) {
    kernels.accelerate({ global: pieces, local: Math.ceil(pieces / 1024) }, m, p, v, n, dt, softening);
    kernels.drift({ global: 3 * n }, p, v, dt);
  }
  return p.read();
}
