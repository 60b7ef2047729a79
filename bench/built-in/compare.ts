/** In a page: times a built-in device beside its peer, and checks that they agree. */

/** Milliseconds, as the median of several runs. */
export interface Pair {
  builtIn: number;
  peer: number;
}

/** The two take turns, so that a change in the machine's load meets both. The first run of each is not counted. */
export async function compare(
  rounds: number,
  builtIn: () => Promise<unknown>,
  peer: () => Promise<unknown>,
): Promise<Pair> {
  const samples: number[][] = [[], []];
  for (let round = 0; round <= rounds; round++) {
    for (const [side, work] of [builtIn, peer].entries()) {
      const start = performance.now();
      await work();
      if (round > 0) samples[side]?.push(performance.now() - start);
    }
  }
  const [own = 0, other = 0] = samples.map((times) => times.toSorted((a, b) => a - b)[Math.floor(rounds / 2)]);
  return { builtIn: own, peer: other };
}

export function requireAgreement(name: string, own: Float32Array, other: Float32Array): void {
  const wrong = own.findIndex(
    (value, at) => !(Math.abs(value - (other[at] as number)) <= 1e-3 * (1 + Math.abs(value))),
  );
  if (wrong >= 0) throw new Error(`${name}: element ${wrong} is ${own[wrong]}, and the peer has ${other[wrong]}`);
}
