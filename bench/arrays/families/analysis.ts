import type { Job } from "../job.ts";
import { indices, oneMatrix, oneRow, row } from "./inputs.ts";

export const analysis: Job[] = [
  {
    name: "einsum of three arrays",
    inputs(draw) {
      const matrix = { shape: [8, ...new Array<number>(2).fill(draw.side(0.3))], dtype: draw.float() };
      return { a: matrix, b: matrix, c: matrix };
    },
    js: ({ np, a, b, c }) => np.einsum("bij,bkj,bkl->il", a, b, c),
    python: "xp.einsum('bij,bkj,bkl->il', a, b, c, optimize=True)",
  },
  {
    name: "convolve",
    inputs(draw) {
      const a = row(draw, 0.5);
      return { a, b: { ...a, shape: [draw.between(5, 200)] } };
    },
    js: ({ np, a, b }) => np.convolve(a, b, { mode: "same" }),
    python: "xp.convolve(a, b, 'same')",
    jax: ({ np, a, b }) => np.convolve(a, b, "same"),
  },
  {
    name: "pad by reflection",
    inputs: oneMatrix,
    js: ({ np, a }) => np.pad(a, 2, { mode: "reflect" }),
    python: "xp.pad(a, 2, 'reflect')",
  },
  {
    name: "gradient",
    inputs: oneMatrix,
    js: ({ np, a }) => np.gradient(a, { axis: 0 }),
    python: "xp.gradient(a, axis=0)",
  },
  {
    name: "interp",
    inputs: (draw) => ({
      a: { shape: [draw.count(0.25)], dtype: "float64" },
      b: { shape: [draw.between(10, 1e4)], dtype: "float64" },
    }),
    js: ({ np, a, b }) => np.interp(a, np.linspace(0, 1, b.size), b),
    python: "xp.interp(a, xp.linspace(0, 1, b.size), b)",
  },
  {
    name: "median",
    inputs: (draw) => ({ a: row(draw, 0.25) }),
    js: ({ np, a }) => np.median(a),
    python: "xp.median(a)",
  },
  {
    name: "nanmean",
    inputs: oneMatrix,
    js: ({ np, a }) => np.nanmean(a, { axis: 0 }),
    python: "xp.nanmean(a, axis=0)",
    tolerance: 1e-2,
  },
  {
    name: "cov",
    inputs: (draw) => ({ a: { shape: draw.rows(draw.between(4, 100), 0.5), dtype: "float64" } }),
    js: ({ np, a }) => np.cov(a, { rowvar: false }),
    python: "xp.cov(a, rowvar=False)",
  },
  {
    name: "bincount",
    inputs: (draw) => ({ a: indices(draw.count(), draw.between(10, 1e4)) }),
    js: ({ np, a }) => np.bincount(a),
    python: "xp.bincount(a)",
  },
  {
    name: "unique",
    inputs: (draw) => ({ a: indices(draw.count(0.25), draw.count(0.25)) }),
    js: ({ np, a }) => np.unique(a),
    python: "xp.unique(a)",
  },
  {
    name: "isin",
    inputs: (draw) => ({ a: indices(draw.count(0.25), 1e9), b: indices(draw.between(100, 1e4), 1e9) }),
    js: ({ np, a, b }) => np.isin(a, b),
    python: "xp.isin(a, b)",
  },
  {
    name: "real FFT of many rows",
    inputs: (draw) => ({ a: { shape: draw.rows(draw.pick(256, 1000, 1024), 0.5), dtype: draw.float() } }),
    js: ({ np, a }) => np.fft.rfft(a),
    python: "xp.fft.rfft(a)",
  },
  {
    name: "random gamma",
    inputs: oneRow,
    js: ({ np, a }) => np.random.gamma(a.size, { shape: 2 }),
    python: "generator.gamma(2, size=a.size)",
    compare: { js: (_, result) => result.mean(), python: "result.mean()" },
    tolerance: 0.1,
  },
];
