/** The matrix power in plain JavaScript, on typed arrays, with the loops in the order that suits the cache. */
import type { Trial, Work } from "../work.ts";
import { checkTenthPower, randomMatrix } from "./data.ts";
import { timeEach } from "./timing.ts";

function multiply(a: Float32Array, b: Float32Array, n: number): Float32Array {
  const c = new Float32Array(n * n);
  const sums = new Float64Array(n);
  for (let row = 0; row < n; row++) {
    sums.fill(0);
    for (let k = 0; k < n; k++) {
      const factor = a[row * n + k] as number;
      for (let i = 0; i < n; i++) sums[i] = (sums[i] as number) + factor * (b[k * n + i] as number);
    }
    c.set(sums, row * n);
  }
  return c;
}

export function javascriptTrial(work: Work): Trial {
  if (work.kind !== "power") throw new Error(`There is no JavaScript version of ${work.kind}.`);
  return {
    async sample(repeats) {
      const matrix = randomMatrix(work.n);
      let power: Float32Array = matrix;
      const time = await timeEach(repeats, () => {
        power = matrix;
        for (let i = 0; i < 9; i++) power = multiply(power, matrix, work.n);
      });
      checkTenthPower(matrix, power);
      return { time };
    },
    close() {},
  };
}
