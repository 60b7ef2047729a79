import type { DType } from "pagecl/array";
import type { Draw, Inputs, Job } from "../job.ts";
import { lengthOf, matrix } from "./inputs.ts";

const PRODUCT = {
  js: ({ a, b }) => a.matmul(b),
  python: "a @ b",
  jax: ({ np, a, b }) => np.matmul(a, b),
} satisfies Partial<Job>;
const { jax: _, ...NATIVE_PRODUCT } = PRODUCT;

function factors(dtype: DType, m: number, depth: number, n: number, ...batch: number[]): Inputs {
  return { a: { shape: [...batch, m, depth], dtype }, b: { shape: [...batch, depth, n], dtype } };
}

const anySides = (draw: Draw, dtype: DType, share = 1): Inputs =>
  factors(dtype, draw.side(share), draw.side(share), draw.side(share));
const square = ({ scale: { side } }: Draw, dtype: DType): Inputs => factors(dtype, side, side, side);

function primeFrom(start: number): number {
  const isPrime = (number: number): boolean => {
    for (let divisor = 2; divisor * divisor <= number; divisor++) if (number % divisor === 0) return false;
    return true;
  };
  return isPrime(start) ? start : primeFrom(start + 1);
}

const powerOfTwoNear = (count: number): number => 2 ** Math.round(Math.log2(count));

const transform = (name: string, shape: (draw: Draw) => number[]): Job => ({
  name: `FFT of ${name}`,
  inputs: (draw) => ({ a: { shape: shape(draw), dtype: draw.pick("complex64", "complex128") } }),
  js: ({ np, a }) => np.fft.fft(a),
  python: "xp.fft.fft(a)",
});

export const numerics: Job[] = [
  { name: "product of floats", inputs: (draw) => anySides(draw, "float32"), ...PRODUCT },
  { name: "product of doubles", inputs: (draw) => anySides(draw, "float64"), ...NATIVE_PRODUCT },
  { name: "product of square doubles", inputs: (draw) => square(draw, "float64"), ...NATIVE_PRODUCT },
  {
    name: "product of halves",
    // NumPy takes a minute over a large one.
    inputs: (draw) => (draw.scale.side > 2000 ? square(draw, "float16") : anySides(draw, "float16", 0.2)),
    ...NATIVE_PRODUCT,
  },
  { name: "product of complex numbers", inputs: (draw) => anySides(draw, "complex128", 0.6), ...NATIVE_PRODUCT },
  {
    name: "product of many small matrices",
    inputs(draw) {
      const side = draw.between(3, 40);
      return factors(draw.float(), side, side, side, draw.rows(side * side, 0.5)[0]);
    },
    ...PRODUCT,
  },
  {
    name: "product of a tall matrix with itself",
    inputs: (draw) => ({ a: { shape: draw.rows(draw.between(4, 100)), dtype: draw.float() } }),
    js: ({ a }) => a.T.matmul(a),
    python: "a.T @ a",
    jax: ({ np, a }) => np.matmul(a.ref.transpose(), a),
    tolerance: 1e-2,
  },
  {
    name: "product of a matrix and a vector",
    inputs(draw) {
      const a = matrix(draw);
      return { a, b: { ...a, shape: [lengthOf(a, 1)] } };
    },
    ...PRODUCT,
    tolerance: 1e-2,
  },
  {
    name: "solve of one system",
    inputs(draw) {
      const side = draw.side();
      return factors("float64", side, side, draw.between(1, 8));
    },
    js: ({ np, a, b }) => np.linalg.solve(a, b),
    python: "xp.linalg.solve(a, b)",
    tolerance: 1e-5,
  },
  {
    name: "solve of many small systems",
    inputs(draw) {
      const side = draw.between(3, 24);
      return factors("float64", side, side, 1, draw.rows(side * side, 0.25)[0]);
    },
    js: ({ np, a, b }) => np.linalg.solve(a, b),
    python: "xp.linalg.solve(a, b)",
    tolerance: 1e-5,
  },
  transform("a power of two", (draw) => [powerOfTwoNear(draw.count(0.25))]),
  transform("a prime length", (draw) => [primeFrom(draw.count(0.06))]),
  transform("many rows", (draw) => draw.rows(draw.pick(64, 100, 256, 360, 1000, 1024, 2048), 0.5)),
  {
    name: "FFT of a plane",
    inputs(draw) {
      const side = powerOfTwoNear(Math.sqrt(draw.count(0.25)));
      return { a: { shape: [side, side], dtype: draw.float() } };
    },
    js: ({ np, a }) => np.fft.fft2(a),
    python: "xp.fft.fft2(a)",
  },
];
