import type { Gpu } from "pagecl";
import { arrays } from "pagecl/array";

export interface Settings {
  n: number;
  steps: number;
  mix: number;
}

// The library writes each kernel from the expressions below, and builds it once.
export function unmixer(gpu: Gpu) {
  const np = arrays(gpu);
  return async ({ n, steps, mix }: Settings, show: (concentrations: Float64Array) => Promise<void>) => {
    const dt = 1;
    const k = np.multiply(np.fft.fftfreq(n), 2 * Math.PI);
    const k2 = np.add(k.square(), k.square().slice(":", null));
    // The stiff term is implicit. Adding 2 k² dt on both sides keeps a step of any length stable.
    const damping = k2.mul(2 * dt).add(1);
    const divisor = k2.square().mul(dt).add(damping);
    let c = np.random.normal([n, n], { loc: mix, scale: 0.05, seed: 1 });
    let spectrum = np.fft.fft2(c);
    const mass = await c.mean().item();
    const energies: number[] = [];
    for (let step = 1; step <= steps; step++) {
      const force = np.fft.fft2(c.square().sub(1).mul(c));
      spectrum = spectrum.mul(damping).sub(force.mul(k2).mul(dt)).div(divisor);
      c = np.real(np.fft.ifft2(spectrum));
      if (step % 10 !== 1 && step !== steps) continue;
      await show((await c.read()) as Float64Array);
      const wells = c.square().sub(1).square().div(4);
      const slopes = k2.mul(spectrum.abs().square()).div(2 * n * n);
      energies.push(await wells.add(slopes).mean().item());
    }
    return { energies, drift: Math.abs((await c.mean().item()) - mass) };
  };
}
