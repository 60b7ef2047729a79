// Complex arithmetic. T is a vector of two R, the real part first.
INLINE T NAME(multiply)(T a, T b) { return (T)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }

// Smith's method, which scales by the larger part of the divisor so that no square overflows.
INLINE T NAME(divide)(T a, T b) {
  if (b.x == 0 && b.y == 0) return a / fabs(b);
  if (fabs(b.x) >= fabs(b.y)) {
    const R ratio = b.y / b.x;
    return (T)(a.x + a.y * ratio, a.y - a.x * ratio) * (1 / (b.x + b.y * ratio));
  }
  const R ratio = b.x / b.y;
  return (T)(a.x * ratio + a.y, a.y * ratio - a.x) * (1 / (b.y + b.x * ratio));
}

INLINE T NAME(exp)(T a) {
  const R size = exp(a.x);
  return (T)(size * cos(a.y), a.y == 0 ? a.y : size * sin(a.y));
}

INLINE T NAME(log)(T a) { return (T)(log(hypot(a.x, a.y)), atan2(a.y, a.x)); }

INLINE T NAME(sqrt)(T a) {
  if (a.x == 0 && a.y == 0) return (T)(0, a.y);
  if (isinf(a.y)) return (T)(INFINITY, a.y);
  const R larger = sqrt(fabs(a.x) / 2 + hypot(a.x / 2, a.y / 2));
  const R smaller = fabs(a.y) / (2 * larger);
  return a.x >= 0 ? (T)(larger, copysign(smaller, a.y)) : (T)(smaller, copysign(larger, a.y));
}

INLINE T NAME(power)(T base, T exponent) {
  if (all(base == 0) && any(exponent != 0)) return exponent.x > 0 ? (T)(0) : (T)(NAN);
  // Small whole powers are exact where the products are.
  if (exponent.y == 0 && exponent.x == trunc(exponent.x) && fabs(exponent.x) < 100) {
    T result = (T)(1, 0);
    for (int count = fabs(exponent.x); count > 0; count >>= 1, base = NAME(multiply)(base, base)) {
      if (count & 1) result = NAME(multiply)(result, base);
    }
    return exponent.x < 0 ? NAME(divide)((T)(1, 0), result) : result;
  }
  return NAME(exp)(NAME(multiply)(exponent, NAME(log)(base)));
}
