// libclc's transcendental functions rest on a fused multiply-add in hardware, which WebAssembly lacks. Where musl has
// the same function, kernels call that instead, which is also compiled once and not with each program.
#include "library.h"

#define UNARY_VECTOR(T, N, name)          \
  BUILT_IN T##N name(T##N x) {            \
    EACH_ELEMENT(N) x[i] = name(x[i]);    \
    return x;                             \
  }
#define BINARY_VECTOR(T, N, name, Second)      \
  BUILT_IN T##N name(T##N x, Second##N y) {    \
    EACH_ELEMENT(N) x[i] = name(x[i], y[i]);   \
    return x;                                  \
  }
#define VECTORS(F, T, ...) \
  F(T, 2, __VA_ARGS__) F(T, 3, __VA_ARGS__) F(T, 4, __VA_ARGS__) F(T, 8, __VA_ARGS__) F(T, 16, __VA_ARGS__)

#define UNARY(name)                                               \
  BUILT_IN float name(float x) { return __builtin_##name##f(x); } \
  BUILT_IN double name(double x) { return __builtin_##name(x); }  \
  VECTORS(UNARY_VECTOR, float, name) VECTORS(UNARY_VECTOR, double, name)
#define BINARY(name)                                                          \
  BUILT_IN float name(float x, float y) { return __builtin_##name##f(x, y); } \
  BUILT_IN double name(double x, double y) { return __builtin_##name(x, y); } \
  VECTORS(BINARY_VECTOR, float, name, float) VECTORS(BINARY_VECTOR, double, name, double)

UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan)
UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh)
UNARY(exp) UNARY(exp2) UNARY(expm1) UNARY(log) UNARY(log2) UNARY(log10) UNARY(log1p)
UNARY(cbrt) UNARY(erf) UNARY(erfc) UNARY(tgamma)
BINARY(atan2) BINARY(pow) BINARY(hypot) BINARY(fmod) BINARY(remainder)

double musl_lgamma_r(double x, int* sign) __asm__("lgamma_r");

#define WITH_RESULT_VECTOR(T, N, name, Result)    \
  BUILT_IN T##N name(T##N x, Result##N* results) { \
    Result##N all = 0;                            \
    EACH_ELEMENT(N) {                             \
      Result one;                                 \
      x[i] = name(x[i], &one);                    \
      all[i] = one;                               \
    }                                             \
    *results = all;                               \
    return x;                                     \
  }

// `powr` is `pow` for a base that is not negative, without the cases that C defines as 1.
#define DERIVED(T)                                                                                     \
  BUILT_IN T exp10(T x) { return pow((T)10, x); }                                                      \
  BUILT_IN T pown(T x, int n) { return pow((double)x, (double)n); }                                    \
  BUILT_IN T powr(T x, T y) {                                                                          \
    const bool isUndefined = !(x >= 0) || isnan(y) || (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y)); \
    return isUndefined ? NAN : pow(fabs(x), y);                                                        \
  }                                                                                                    \
  BUILT_IN T sincos(T x, T* cosine) {                                                                  \
    *cosine = cos(x);                                                                                  \
    return sin(x);                                                                                     \
  }                                                                                                    \
  BUILT_IN T lgamma_r(T x, int* sign) {                                                                \
    const T result = musl_lgamma_r(x, sign);                                                           \
    if (x <= 0 && x == floor(x)) *sign = 0;                                                            \
    return result;                                                                                     \
  }                                                                                                    \
  BUILT_IN T lgamma(T x) {                                                                             \
    int sign;                                                                                          \
    return lgamma_r(x, &sign);                                                                         \
  }                                                                                                    \
  VECTORS(UNARY_VECTOR, T, exp10) VECTORS(UNARY_VECTOR, T, lgamma)                                     \
  VECTORS(BINARY_VECTOR, T, pown, int) VECTORS(BINARY_VECTOR, T, powr, T)                              \
  VECTORS(WITH_RESULT_VECTOR, T, sincos, T) VECTORS(WITH_RESULT_VECTOR, T, lgamma_r, int)

DERIVED(float)
DERIVED(double)

#define HALF_UNARY(T, N, name) BUILT_IN T##N half_##name(T##N x) { return name(x); }
#define HALF_PRECISION(T, N)                                                                       \
  HALF_UNARY(T, N, sin) HALF_UNARY(T, N, cos) HALF_UNARY(T, N, tan) HALF_UNARY(T, N, exp) HALF_UNARY(T, N, exp2) \
  HALF_UNARY(T, N, exp10) HALF_UNARY(T, N, log) HALF_UNARY(T, N, log2) HALF_UNARY(T, N, log10)     \
  BUILT_IN T##N half_powr(T##N x, T##N y) { return powr(x, y); }

EACH_WIDTH(HALF_PRECISION, float)
