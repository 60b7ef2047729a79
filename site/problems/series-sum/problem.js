export function generate({ floats, small }) {
  return { a: floats(small ? 4096 : 2_097_152, -1, 1) };
}

export function solve({ a }) {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k] / Math.sqrt(k + 1);
  return [sum];
}

export function check(output, input, compare) {
  // The worst order, one float from first to last, is typically off by 0.0001. Dropping the last 1% costs about 0.06.
  compare(output, solve(input), { absolute: 3e-3 });
}
