import { arrays } from "pagecl/array";
import { byId, numberIn } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";

// The library writes each kernel from the expressions below, and builds it once.
example(async (gpu) => {
  const np = arrays(gpu);
  return async () => {
    const [n, steps, dt] = [numberIn("size"), numberIn("steps"), 1];
    const k = np.multiply(np.fft.fftfreq(n), 2 * Math.PI);
    const k2 = np.add(k.square(), k.square().slice(":", null));
    // The stiff term is implicit. Adding 2 k² dt on both sides keeps a step of any length stable.
    const damping = k2.mul(2 * dt).add(1);
    const divisor = k2.square().mul(dt).add(damping);
    let c = np.random.normal([n, n], { loc: numberIn("mix"), scale: 0.05, seed: 1 });
    let spectrum = np.fft.fft2(c);
    const mass = await c.mean().item();
    const energies: number[] = [];
    using picture = gpu.buffer(Float64Array, n * n);
    for (let step = 1; step <= steps; step++) {
      const force = np.fft.fft2(c.square().sub(1).mul(c));
      spectrum = spectrum.mul(damping).sub(force.mul(k2).mul(dt)).div(divisor);
      c = np.real(np.fft.ifft2(spectrum));
      if (step % 10 !== 1 && step !== steps) continue;
      await picture.write(await c.read());
      await picture.draw(byId<HTMLCanvasElement>("picture"), { width: n, colormap: "coolwarm", range: [-1, 1] });
      const wells = c.square().sub(1).square().div(4);
      const slopes = k2.mul(spectrum.abs().square()).div(2 * n * n);
      energies.push(await wells.add(slopes).mean().item());
    }
    const drift = Math.abs((await c.mean().item()) - mass);
    return {
      ok: drift < 1e-12 && energies.every((energy, i) => energy <= (energies[i - 1] ?? Infinity) + 1e-12),
      message: `The free energy went from ${energies[0]?.toFixed(4)} to ${energies.at(-1)?.toFixed(4)}, and the mass changed by ${drift.toExponential(0)}.`,
    };
  };
});
