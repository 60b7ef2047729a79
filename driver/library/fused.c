// The fused multiply-add for engines that have no instruction for it.
#include <math.h>

typedef float Floats __attribute__((vector_size(16)));
typedef double Doubles __attribute__((vector_size(16)));
typedef double Wide __attribute__((vector_size(32)));
typedef long long Bits __attribute__((vector_size(32)));

// The product of two floats is exact in a double. The sum is rounded to an odd mantissa if it is inexact, so that
// rounding it again gives what rounding once would.
Floats __pagecl_portable_fused_f32(Floats a, Floats b, Floats c) {
  const Wide product = __builtin_convertvector(a, Wide) * __builtin_convertvector(b, Wide);
  const Wide addend = __builtin_convertvector(c, Wide);
  const Wide sum = product + addend;
  const Wide part = sum - product;
  const Wide error = (product - (sum - part)) + (addend - part);
  const Bits isInexact = __builtin_elementwise_abs(error) > 0;
  const Bits truncated = (Bits)sum + (isInexact & ((error < 0) ^ (sum < 0)));
  return __builtin_convertvector((Wide)(truncated | (isInexact & 1)), Floats);
}

Doubles __pagecl_portable_fused_f64(Doubles a, Doubles b, Doubles c) {
  return (Doubles){fma(a[0], b[0], c[0]), fma(a[1], b[1], c[1])};
}
