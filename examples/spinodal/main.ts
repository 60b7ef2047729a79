import { byId, numberIn } from "../frame/dom.ts";
import { example } from "../frame/frame.ts";
import { unmixer } from "./unmix.ts";

example(
  async (gpu) => {
    const unmix = unmixer(gpu);
    return async () => {
      const n = numberIn("size");
      using picture = gpu.buffer(Float64Array, n * n);
      const { energies, drift } = await unmix({ n, steps: numberIn("steps"), mix: numberIn("mix") }, async (values) => {
        await picture.write(values);
        await picture.draw(byId<HTMLCanvasElement>("picture"), { width: n, colormap: "coolwarm", range: [-1, 1] });
      });
      return {
        ok: drift < 1e-12 && energies.every((energy, i) => energy <= (energies[i - 1] ?? Infinity) + 1e-12),
        message: `The free energy went from ${energies[0]?.toFixed(4)} to ${energies.at(-1)?.toFixed(4)}, and the mass changed by ${drift.toExponential(0)}.`,
      };
    };
  },
  undefined,
  { usesDoubles: true },
);
