export function generate({ floats, small }) {
  return { values: new Uint32Array(floats(small ? 1024 : 1_048_576, 0, 999.5)) };
}

export function solve({ values }) {
  const sums = new Uint32Array(values.length);
  let total = 0;
  for (let i = 0; i < values.length; i++) {
    total += values[i];
    sums[i] = total;
  }
  return sums;
}

export function check(output, input, compare) {
  compare(output, solve(input), { absolute: 0 });
}
