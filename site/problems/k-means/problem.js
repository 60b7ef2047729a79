export function generate({ floats, small }) {
  return { points: floats(4 * (small ? 256 : 262_144), 0, 1), k: 16, rounds: 5 };
}

function nearestCentre(points, at, centres) {
  let nearest = 0;
  let least = Infinity;
  for (let centre = 0; centre < centres.length; centre += 4) {
    let squared = 0;
    for (let axis = 0; axis < 4; axis++) {
      const gap = points[at + axis] - centres[centre + axis];
      squared += gap * gap;
    }
    if (squared < least) {
      least = squared;
      nearest = centre;
    }
  }
  return nearest;
}

export function solve({ points, k, rounds }) {
  let centres = Float64Array.from(points.subarray(0, 4 * k));
  for (let round = 0; round < rounds; round++) {
    const sums = new Float64Array(4 * k);
    const counts = new Uint32Array(k);
    for (let at = 0; at < points.length; at += 4) {
      const centre = nearestCentre(points, at, centres);
      counts[centre / 4]++;
      for (let axis = 0; axis < 4; axis++) sums[centre + axis] += points[at + axis];
    }
    centres = centres.map((old, i) => (counts[i >> 2] > 0 ? sums[i] / counts[i >> 2] : old));
  }
  return centres;
}

export function check(output, input, compare) {
  compare(output, solve(input), { absolute: 1e-3, place: (i) => `Coordinate ${i % 4} of centre ${i >> 2}` });
}
