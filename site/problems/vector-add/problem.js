export function generate({ floats, small }) {
  const n = small ? 1000 : 1_000_000;
  return { a: floats(n, -1, 1), b: floats(n, -1, 1) };
}

export function solve({ a, b }) {
  const c = new Float32Array(a.length);
  for (let i = 0; i < c.length; i++) c[i] = a[i] + b[i];
  return c;
}

export function check(output, input, compare) {
  compare(output, solve(input), { absolute: 1e-6 });
}
