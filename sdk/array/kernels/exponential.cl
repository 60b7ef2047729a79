// exp, log and tanh for the float type T, within 3 units in the last place. A CPU's own are calls, which keep a loop
// from being vectorized, and these have no call and no branch. A GPU's own are faster.
#if FOR_CPU
#define BY_TYPE(forFloat, forDouble) (sizeof(T) == 4 ? (forFloat) : (forDouble))
#define FRACTION BY_TYPE(23, 52)
#define BIAS BY_TYPE(127, 1023)
#define JOIN(a, b) a##b
#define REINTERPRET(type, value) JOIN(as_, type)(value)
// The logarithm of 2 in two parts, of which the first is short enough for its multiples to be exact.
#define LN2_HIGH ((T)0x1.62ep-1f)
#define LN2_LOW ((T)0x1.0bfbe8p-15f + (T)0x1.cf79acp-40f + (T)-0x1.b0e264p-67f)

INLINE T NAME(twoTo)(int n) { return REINTERPRET(T, (U)(n + BIAS) << FRACTION); }

// With x = n log 2 + r, this gives exp(r) - 1 by Taylor's series.
INLINE T NAME(reducedExp)(T x, int* n) {
#pragma OPENCL FP_CONTRACT ON
  const T shift = 3 * NAME(twoTo)(FRACTION - 1);
  const T shifted = x * (T)1.44269502f + shift, whole = shifted - shift;
  *n = (int)(REINTERPRET(U, shifted) - REINTERPRET(U, shift));
  const T r = x - whole * LN2_HIGH - whole * LN2_LOW;
  T factorials[14] = {1};
  UNROLLED(k, 13) factorials[k + 1] = factorials[k] * (k + 1);
  T series = 1 / factorials[BY_TYPE(7, 13)];
  UNROLLED(k, BY_TYPE(5, 11)) series = series * r + 1 / factorials[BY_TYPE(6, 12) - k];
  return r + r * r * series;
}

INLINE T NAME(exp)(T x) {
  const T most = BY_TYPE(105, 747);
  int n;
  const T rest = NAME(reducedExp)(x > most ? most : x < -most ? -most : x, &n);
  // Two factors reach the subnormal numbers and infinity, which one would not.
  return (1 + rest) * NAME(twoTo)(n >> 1) * NAME(twoTo)(n - (n >> 1));
}

INLINE T NAME(tanh)(T x) {
  int n;
  const T rest = NAME(reducedExp)(fabs(x) > 20 ? 40 : 2 * fabs(x), &n);
  const T grown = NAME(twoTo)(n) * rest + (NAME(twoTo)(n) - 1);
  const U sign = REINTERPRET(U, x) ^ REINTERPRET(U, fabs(x));
  return REINTERPRET(T, REINTERPRET(U, grown / (grown + 2)) | sign);
}

// With x = (1 + f) × 2^n and s = f / (2 + f), log(1 + f) is 2 atanh(s), whose series is short.
INLINE T NAME(log)(T x) {
#pragma OPENCL FP_CONTRACT ON
  const bool isTiny = x < NAME(twoTo)(1 - BIAS);
  const U bits = REINTERPRET(U, isTiny ? x * NAME(twoTo)(64) : x);
  const int n = (int)((bits + REINTERPRET(U, (T)1) - REINTERPRET(U, (T)0.70710678f)) >> FRACTION) - BIAS;
  const T f = REINTERPRET(T, bits - ((U)n << FRACTION)) - 1, s = f / (2 + f);
  T series = 0;
  UNROLLED(k, BY_TYPE(4, 10)) series = (series + 2 / (T)(BY_TYPE(9, 21) - 2 * k)) * (s * s);
  const T whole = n - (isTiny ? 64 : 0);
  const T result = whole * LN2_HIGH + (f - (s * (f - series) - whole * LN2_LOW));
  return x == 0 ? -INFINITY : x == INFINITY ? x : x > 0 ? result : NAN;
}
#else
INLINE T NAME(exp)(T x) { return exp(x); }
INLINE T NAME(tanh)(T x) { return tanh(x); }
INLINE T NAME(log)(T x) { return log(x); }
#endif
