import type { Job } from "../job.ts";
import { indices, lengthOf, matrix, oneMatrix, oneRow, row } from "./inputs.ts";

export const indexing: Job[] = [
  {
    name: "take",
    inputs(draw) {
      const a = row(draw, draw.pick(0.01, 1));
      return { a, b: indices(draw.count(), lengthOf(a)) };
    },
    js: ({ a, b }) => a.take(b),
    python: "a.take(b)",
    jax: ({ np, a, b }) => np.take(a, b),
  },
  {
    name: "take of rows",
    inputs(draw) {
      const a = matrix(draw);
      return { a, b: indices(lengthOf(a), lengthOf(a)) };
    },
    js: ({ a, b }) => a.take(b, { axis: 0 }),
    python: "a.take(b, 0)",
    jax: ({ np, a, b }) => np.take(a, b, 0),
  },
  {
    name: "addAt",
    inputs(draw) {
      const [c, bins] = [{ ...row(draw, 0.25), dtype: "float64" as const }, draw.between(10, 5000)];
      return { a: { ...c, shape: [bins] }, b: indices(lengthOf(c), bins), c };
    },
    js({ np, a, b, c }) {
      const sums = a.copy();
      np.addAt(sums, b, c);
      return sums;
    },
    python: "sums = a.copy()\nxp.add.at(sums, b, c)\nsums",
  },
  {
    name: "put",
    inputs(draw) {
      const a = row(draw);
      return { a, b: indices(draw.count(0.1), lengthOf(a)) };
    },
    js({ np, a, b }) {
      np.put(a, b, 2);
      return a;
    },
    python: "a[b] = 2\na",
  },
  {
    name: "set an element",
    inputs: oneMatrix,
    js({ a }) {
      a.slice(0, 0).assign(2);
      return a;
    },
    python: "a[0, 0] = 2\na",
    fixed: "steps",
  },
  {
    name: "copy a column",
    inputs: (draw) => ({ a: { shape: draw.rows(draw.between(3, 16)), dtype: draw.float() } }),
    js({ a }) {
      a.slice(":", 0).assign(a.slice(":", 1));
      return a;
    },
    python: "a[:, 0] = a[:, 1]\na",
  },
  { name: "extract", inputs: oneRow, js: ({ np, a }) => np.extract(a.greater(0.5), a), python: "a[a > 0.5]" },
  {
    name: "searchsorted",
    inputs: (draw) => ({ a: { ...row(draw, 0.25), dtype: "float64" } }),
    js: ({ np, a }) => np.searchsorted(np.linspace(0, 1, 1025), a),
    python: "xp.searchsorted(xp.linspace(0, 1, 1025), a)",
  },
  {
    name: "histogram",
    inputs: oneRow,
    js: ({ np, a }) => np.histogram(a, { bins: 128, range: [0, 1] })[0],
    python: "xp.histogram(a, 128, (0, 1))[0]",
  },
];
