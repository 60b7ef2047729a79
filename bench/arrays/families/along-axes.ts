import type { Job } from "../job.ts";
import { oneMatrix, oneRow, row } from "./inputs.ts";

/** NumPy adds floats one by one along some axes, and is then further from the true sum than we are. */
const SUMS = { tolerance: 2e-2 };

export const alongAxes: Job[] = [
  { name: "sum", inputs: oneRow, js: ({ a }) => a.sum(), python: "a.sum()", jax: ({ a }) => a.sum() },
  ...[0, 1].flatMap((axis): Job[] => [
    {
      name: `sum along axis ${axis}`,
      inputs: oneMatrix,
      js: ({ a }) => a.sum({ axis }),
      python: `a.sum(${axis})`,
      jax: ({ a }) => a.sum(axis),
      ...SUMS,
    },
    {
      name: `cumsum along axis ${axis}`,
      inputs: oneMatrix,
      js: ({ a }) => a.cumsum({ axis }),
      python: `a.cumsum(${axis})`,
      ...SUMS,
    },
  ]),
  {
    name: "std of columns",
    inputs: oneMatrix,
    js: ({ a }) => a.std({ axis: 0 }),
    python: "a.std(0)",
    jax: ({ np, a }) => np.std(a, 0),
    ...SUMS,
  },
  { name: "max", inputs: oneRow, js: ({ a }) => a.max(), python: "a.max()", jax: ({ np, a }) => np.max(a) },
  { name: "argmax", inputs: oneRow, js: ({ a }) => a.argmax(), python: "a.argmax()" },
  { name: "argmin of rows", inputs: oneMatrix, js: ({ a }) => a.argmin({ axis: 1 }), python: "a.argmin(1)" },
  {
    name: "cumsum",
    inputs: (draw) => ({ a: { ...row(draw), dtype: "float64" } }),
    js: ({ a }) => a.cumsum(),
    python: "a.cumsum()",
    jax: ({ np, a }) => np.cumsum(a),
  },
  { name: "sort", inputs: oneRow, js: ({ np, a }) => np.sort(a), python: "xp.sort(a)", jax: ({ np, a }) => np.sort(a) },
  { name: "sort of rows", inputs: oneMatrix, js: ({ np, a }) => np.sort(a), python: "xp.sort(a)" },
  {
    name: "argsort",
    inputs: (draw) => ({ a: row(draw, 0.25) }),
    js: ({ a }) => a.argsort(),
    python: "xp.argsort(a, kind='stable')",
  },
];
