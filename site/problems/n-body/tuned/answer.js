const gpu = await cl.open({ fp64: true });
const { kernels } = await gpu.build(source);

export async function solve({ masses, positions, velocities, steps, dt, softening }) {
  const m = gpu.buffer(masses);
  const v = gpu.buffer(velocities);
  let [now, next] = [gpu.buffer(positions), gpu.buffer(Float64Array, positions.length)];
  for (let done = 0; done < steps; done++) {
    kernels.advance({ global: masses.length }, m, now, next, v, masses.length, dt, softening);
    [now, next] = [next, now];
  }
  return now.read(positions);
}
