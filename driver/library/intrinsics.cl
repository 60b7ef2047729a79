// Inline code for LLVM's intrinsics that libclc uses, and that would each become a call of the C library.
#include "library.h"

#define INSTEAD(T, function, parameters, name) T function parameters __asm__("instead.llvm." name); T function parameters

#define EXTREME(T, N, name, suffix, beats) \
  INSTEAD(T##N, name##_##T##N, (T##N x, T##N y), #name "." suffix) { return y beats x || x != x ? y : x; }
#define EXTREMES(T, N, suffix)                                          \
  EXTREME(T, N, maxnum, suffix, >) EXTREME(T, N, maximumnum, suffix, >) \
  EXTREME(T, N, minnum, suffix, <) EXTREME(T, N, minimumnum, suffix, <)

// The product of two floats is exact in a double. The sum is rounded to an odd mantissa if it is inexact, so that
// rounding it again gives what rounding once would.
#define FUSED(N, suffix)                                                               \
  INSTEAD(float##N, fma_float##N, (float##N a, float##N b, float##N c), "fma." suffix) { \
    const double##N product = convert_double##N(a) * convert_double##N(b);             \
    const double##N addend = convert_double##N(c);                                     \
    const double##N sum = product + addend;                                            \
    const double##N part = sum - product;                                              \
    const double##N error = (product - (sum - part)) + (addend - part);                \
    const long##N bits = as_long##N(sum);                                              \
    const long##N truncated = bits + ((bits ^ as_long##N(error)) >> 63);               \
    return convert_float##N(fabs(error) > 0 ? as_double##N(truncated | 1) : sum);      \
  }

#define INTRINSICS(N, vector) EXTREMES(float, N, vector "f32") EXTREMES(double, N, vector "f64") FUSED(N, vector "f32")

INTRINSICS(, "")
INTRINSICS(2, "v2")
INTRINSICS(3, "v3")
INTRINSICS(4, "v4")
INTRINSICS(8, "v8")
INTRINSICS(16, "v16")
