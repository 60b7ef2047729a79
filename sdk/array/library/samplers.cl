// Samplers that reject some draws. Each element has a random key, from which SplitMix64 gives as many bits as it needs.
// They compute in the float type R.

// Uniform, and never 0 or 1.
INLINE R NAME(uniform)(ulong* state) {
  ulong bits = *state += 0x9e3779b97f4a7c15ul;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ul;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111ebul;
  bits ^= bits >> 31;
  return (R)(bits >> (64 - DIGITS) | 1) / (R)(1ul << DIGITS);
}

INLINE R NAME(open)(ulong state) { return NAME(uniform)(&state); }

// Marsaglia's polar method.
INLINE R NAME(normal)(ulong* state) {
  while (true) {
    const R x = 2 * NAME(uniform)(state) - 1;
    const R y = 2 * NAME(uniform)(state) - 1;
    const R squared = x * x + y * y;
    if (squared < 1) return x * sqrt(-2 * log(squared) / squared);
  }
}

// Marsaglia and Tsang's method, for a shape of at least 1.
static R NAME(gammaFrom)(ulong* state, R shape) {
  const R d = shape - (R)1 / 3;
  while (true) {
    const R x = NAME(normal)(state);
    const R step = x / sqrt(9 * d);
    if (step <= -1) continue;
    const R growth = step * (3 + step * (3 + step));
    const R u = NAME(uniform)(state);
    if (u < 1 - 0.0331f * x * x * x * x || log(u) < x * x / 2 + d * (3 * log1p(step) - growth)) {
      return d * (1 + step) * (1 + step) * (1 + step);
    }
  }
}

// A shape below 1 gives values that a float cannot hold, so this gives their logarithms.
INLINE R NAME(logGammaFrom)(ulong* state, R shape) {
  const R boost = shape < 1 ? log(NAME(uniform)(state)) / shape : 0;
  return log(NAME(gammaFrom)(state, shape < 1 ? shape + 1 : shape)) + boost;
}

INLINE R NAME(gamma)(ulong state, R shape) {
  return shape < 1 ? exp(NAME(logGammaFrom)(&state, shape)) : NAME(gammaFrom)(&state, shape);
}

INLINE R NAME(betaFrom)(ulong* state, R a, R b) {
  const R first = NAME(logGammaFrom)(state, a);
  return 1 / (1 + exp(NAME(logGammaFrom)(state, b) - first));
}

INLINE R NAME(beta)(ulong state, R a, R b) { return NAME(betaFrom)(&state, a, b); }

INLINE R NAME(standardT)(ulong state, R freedom) {
  const R normal = NAME(normal)(&state);
  return normal * sqrt(freedom / 2) * exp(-NAME(logGammaFrom)(&state, freedom / 2) / 2);
}

// The middle one of n uniform values has a beta distribution, and settles half of the trials at once (Knuth, 3.4.1).
INLINE long NAME(binomialFrom)(ulong* state, long n, R p) {
  long count = 0;
  while (n > 16 && p > 0 && p < 1) {
    const long lower = 1 + n / 2;
    const R middle = NAME(betaFrom)(state, lower, n + 1 - lower);
    if (middle >= p) {
      n = lower - 1;
      p /= middle;
    } else {
      count += lower;
      n -= lower;
      p = (p - middle) / (1 - middle);
    }
  }
  if (n > 16) return p > 0 ? count + n : count;
  for (; n > 0; n--) count += NAME(uniform)(state) < p;
  return count;
}

INLINE long NAME(binomial)(ulong state, long n, R p) { return NAME(binomialFrom)(&state, n, p); }

// The time of the m-th arrival has a gamma distribution, and settles most of the interval at once (Knuth, 3.4.1).
INLINE long NAME(poisson)(ulong state, R mean) {
  long count = 0;
  while (mean > 16) {
    const long m = mean * 7 / 8;
    const R time = NAME(gammaFrom)(&state, m);
    if (time >= mean) return count + NAME(binomialFrom)(&state, m - 1, mean / time);
    count += m;
    mean -= time;
  }
  const R least = exp(-mean);
  for (R product = NAME(uniform)(&state); product > least; product *= NAME(uniform)(&state)) count++;
  return count;
}
