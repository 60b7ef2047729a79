import type { Job } from "../job.ts";
import { alike, lengthOf, matrix, oneMatrix, oneRow, row } from "./inputs.ts";

const SPREAD: Pick<Job, "compare" | "tolerance"> = {
  compare: { js: (_, result) => result.std(), python: "result.std(dtype='float64')" },
  tolerance: 0.1,
};

export const elementwise: Job[] = [
  {
    name: "chain of five operations",
    inputs: (draw) => alike(row(draw)),
    js: ({ a, b, c }) => a.mul(b).sub(c).mul(2).add(a).abs(),
    python: "abs((a * b - c) * 2 + a)",
    jax: ({ np, a, b, c }) => np.abs(a.ref.mul(b).sub(c).mul(2).add(a)),
  },
  {
    name: "exp and sin",
    inputs: oneRow,
    js: ({ a }) => a.exp().mul(a.sin()),
    python: "xp.exp(a) * xp.sin(a)",
    jax: ({ np, a }) => np.exp(a.ref).mul(np.sin(a)),
  },
  {
    name: "log and tanh",
    inputs: oneRow,
    js: ({ np, a }) => np.tanh(a.add(1).log()),
    python: "xp.tanh(xp.log(a + 1))",
    jax: ({ np, a }) => np.tanh(np.log(a.add(1))),
  },
  {
    name: "where",
    inputs: (draw) => alike(row(draw)),
    js: ({ np, a, b }) => np.where(a.greater(0.5), b, 0),
    python: "xp.where(a > 0.5, b, 0)",
    jax: ({ np, a, b }) => np.where(a.greater(0.5), b, 0),
  },
  {
    name: "broadcast",
    inputs(draw) {
      const a = matrix(draw);
      return { a, b: { ...a, shape: [lengthOf(a, 1)] }, c: { ...a, shape: [lengthOf(a), 1] } };
    },
    js: ({ a, b, c }) => a.sub(b).mul(c),
    python: "(a - b) * c",
    jax: ({ a, b, c }) => a.sub(b).mul(c),
  },
  {
    name: "stencil of slices",
    inputs: oneMatrix,
    js: ({ a }) =>
      a.slice(":-2", "1:-1").add(a.slice("2:", "1:-1")).add(a.slice("1:-1", ":-2")).add(a.slice("1:-1", "2:")),
    python: "a[:-2, 1:-1] + a[2:, 1:-1] + a[1:-1, :-2] + a[1:-1, 2:]",
    jax: ({ a }) =>
      a.ref
        .slice([0, -2], [1, -1])
        .add(a.ref.slice([2], [1, -1]))
        .add(a.ref.slice([1, -1], [0, -2]))
        .add(a.slice([1, -1], [2])),
  },
  {
    name: "strided",
    inputs: oneRow,
    js: ({ a }) => a.slice("::-2").mul(3),
    python: "a[::-2] * 3",
  },
  {
    name: "transposed copy",
    inputs: oneMatrix,
    js: ({ a }) => a.T.copy(),
    python: "a.T.copy(order='C')",
    jax: ({ a }) => a.transpose().add(0),
  },
  {
    name: "conversion",
    inputs: oneRow,
    js: ({ a }) => a.mul(100).astype("int32"),
    python: "(a * 100).astype('int32')",
  },
  {
    name: "concatenate",
    inputs: (draw) => alike(matrix(draw)),
    js: ({ np, a, b }) => np.concatenate([a, b], { axis: 1 }),
    python: "xp.concatenate([a, b], 1)",
    jax: ({ np, a, b }) => np.concatenate([a, b], 1),
  },
  {
    name: "uniform numbers",
    inputs: oneRow,
    js: ({ np, a }) => np.random.uniform(a.shape, { dtype: a.dtype as "float32" }),
    python: "generator.random(a.shape, dtype=a.dtype)",
    jax: ({ random, a }) => random.uniform(random.key(1), a.shape),
    ...SPREAD,
  },
  {
    name: "normal numbers",
    inputs: oneRow,
    js: ({ np, a }) => np.random.normal(a.shape, { dtype: a.dtype as "float32" }),
    python: "generator.standard_normal(a.shape, dtype=a.dtype)",
    jax: ({ random, a }) => random.normal(random.key(1), a.shape),
    ...SPREAD,
  },
];
