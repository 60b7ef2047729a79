// Python's floored division for the float type T. The remainder has the divisor's sign.
INLINE T NAME(remainder)(T a, T b) {
  const T rest = fmod(a, b);
  if (rest == 0) return copysign((T)0, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

INLINE T NAME(floorDivide)(T a, T b) {
  if (b == 0) return a / b;
  const T rest = fmod(a, b);
  const T nearlyWhole = (a - rest) / b - (rest != 0 && (rest < 0) != (b < 0));
  if (nearlyWhole == 0) return copysign((T)0, a / b);
  const T below = floor(nearlyWhole);
  return nearlyWhole - below > 0.5f ? below + 1 : below;
}

INLINE T NAME(logaddexp)(T a, T b) {
  if (a == b) return a + log((T)2);
  return fmax(a, b) + log1p(exp(-fabs(a - b)));
}

// The next float16, for two floats that hold halves.
INLINE T NAME(nextHalf)(T a, T b) {
  const T next = nextafter(a, b);
  if (a == b || isnan(next)) return next;
  if (isinf(a)) return copysign((T)65504, a);
  const T step = ldexp((T)1, max(ilogb(next), -14) - 10);
  return copysign(b > a ? a + step : a - step, a == 0 ? b : a);
}
