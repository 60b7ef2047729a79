// sin and cos for the float type T. For floats on a native CPU they have no call and no branch, so loops can be
// vectorized.
#if FOR_CPU && defined(cl_khr_fp64) && (defined(__x86_64__) || defined(__aarch64__))
// The sine of x plus some quarter turns.
INLINE float NAME(sine)(float x, int quarters) {
#pragma OPENCL FP_CONTRACT ON
  // 2/π in pieces of 28 bits, whose products with a float are exact. Whole turns are dropped from each, whatever x's
  // size.
  const double pieces[] = {0xa2f9836p-28,  0xe4e4415p-56,  0x29fc275p-84, 0x7d1f534p-112,
                           0xddc0db6p-140, 0x295993cp-168, 0x439041fp-196};
  double rest = 0, whole = quarters;
  UNROLLED(k, 7) {
    const double product = x * pieces[k];
    rest += product - 4 * __builtin_rint(product * 0.25);
    whole += __builtin_rint(rest);
    rest -= __builtin_rint(rest);
  }
  const int quadrant = as_long(whole + 0x1.8p52);
  const float r = rest * M_PI_2, square = r * r;
  const float sine =
      r + r * square * (-1 / 6.0f + square * (1 / 120.0f + square * (-1 / 5040.0f + square * (1 / 362880.0f))));
  const float cosine = 1 + square * (-0.5f + square * (1 / 24.0f + square * (-1 / 720.0f + square * (1 / 40320.0f))));
  const float size = quadrant & 1 ? cosine : sine;
  return quadrant & 2 ? -size : size;
}

INLINE T NAME(sin)(T x) { return sizeof(T) > 4 ? sin(x) : x == 0 ? x : NAME(sine)(x, 0); }
INLINE T NAME(cos)(T x) { return sizeof(T) > 4 ? cos(x) : NAME(sine)(x, 1); }
#else
INLINE T NAME(sin)(T x) { return sin(x); }
INLINE T NAME(cos)(T x) { return cos(x); }
#endif
