export function generate({ floats, small }) {
  return { a: floats(small ? 100 : 10_000, -1, 1) };
}

export function solve({ a }) {
  return a.map((x) => x * x);
}

export function check(output, input, compare) {
  compare(output, solve(input), { absolute: () => 1e-7, relative: 1e-6, place: (index) => `Square ${index}` });
}
