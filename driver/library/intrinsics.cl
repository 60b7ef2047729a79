// Inline code for LLVM's minimum and maximum, which libclc uses, and which would each become a call of the C library.
#include "library.h"

#define EXTREME(T, N, name, suffix, beats) \
  T##N name##_##T##N(T##N x, T##N y) __asm__("instead.llvm." #name "." suffix); \
  T##N name##_##T##N(T##N x, T##N y) { return y beats x || x != x ? y : x; }
#define EXTREMES(T, N, suffix) \
  EXTREME(T, N, maxnum, suffix, >) EXTREME(T, N, maximumnum, suffix, >) \
  EXTREME(T, N, minnum, suffix, <) EXTREME(T, N, minimumnum, suffix, <)
#define OF_VECTORS(T, N) EXTREMES(float, N, "v" #N "f32") EXTREMES(double, N, "v" #N "f64")

EXTREMES(float, , "f32")
EXTREMES(double, , "f64")
EACH_VECTOR(OF_VECTORS, )
