// Loads and stores of vectors and of halves. libclc's take a `size_t` of 64 bits, and need hardware for halves.
#include "library.h"

#define LOAD_AND_STORE(T, N) \
  BUILT_IN T##N vload##N(size_t offset, const T* from) { \
    T##N value = 0; \
    __builtin_memcpy(&value, from + offset * N, N * sizeof(T)); \
    return value; \
  } \
  BUILT_IN void vstore##N(T##N value, size_t offset, T* to) { \
    __builtin_memcpy(to + offset * N, &value, N * sizeof(T)); \
  }

EACH_TYPE(EACH_VECTOR, LOAD_AND_STORE)

#define HALF_INFINITY 0x7c00

float __pagecl_from_half(ushort bits) {
  const uint magnitude = bits & 0x7fff;
  const uint finite = magnitude < 0x400 ? as_uint(magnitude * 0x1p-24f) : (magnitude << 13) + ((127 - 15) << 23);
  const uint result = magnitude < HALF_INFINITY ? finite : magnitude << 13 | as_uint(INFINITY);
  return as_float(result | (uint)(bits & 0x8000) << 16);
}

ushort __pagecl_to_half(double value, enum Rounding rounding) {
  const uint sign = as_ulong(value) >> 48 & 0x8000;
  // The exponent and 20 bits of the mantissa. The lowest of them is also set if any bit below it is.
  const uint high = (uint)(as_ulong(value) >> 32) & 0x7fffffff | (uint)as_ulong(value) != 0;
  const int exponent = (int)(high >> 20) - 1023;
  const uint mantissa = high & 0xfffff | (high > 0xfffff) << 20;
  // The magnitude in units of the half's last place. A carry out of the mantissa raises the exponent by itself.
  const int shift = 10 + clamp(-14 - exponent, 0, 20);
  const uint rest = (1u << shift) - 1;
  const bool away = rounding == (sign ? DOWNWARD : UPWARD);
  const uint units = (mantissa + (rounding == TO_EVEN ? rest / 2 + (mantissa >> shift & 1) : away ? rest : 0)) >> shift;
  const uint largest = rounding == TO_EVEN || away || exponent == 1024 ? HALF_INFINITY : HALF_INFINITY - 1;
  return sign | (high > 0x7ff00000 ? 0x7e00 : min(((max(exponent, -14) + 14) << 10) + units, largest));
}

BUILT_IN float vload_half(size_t offset, const half* from) { return __pagecl_from_half(((const ushort*)from)[offset]); }

#define LOAD_HALVES_AS(name, N, step) \
  BUILT_IN float##N name(size_t offset, const half* from) { \
    float##N value = 0; \
    EACH_ELEMENT(N) value[i] = vload_half(offset * step + i, from); \
    return value; \
  }
#define LOAD_HALVES(T, N) LOAD_HALVES_AS(vload_half##N, N, N) LOAD_HALVES_AS(vloada_half##N, N, vec_step(T##N))

EACH_VECTOR(LOAD_HALVES, float)

#define STORE_HALVES_AS(name, T, N, step, suffix) \
  BUILT_IN void name(T##N value, size_t offset, half* to) { \
    EACH_ELEMENT(N) vstore_half##suffix(value[i], offset * step + i, to); \
  }
#define STORE_HALVES(T, N, suffix) \
  STORE_HALVES_AS(vstore_half##N##suffix, T, N, N, suffix) \
  STORE_HALVES_AS(vstorea_half##N##suffix, T, N, vec_step(T##N), suffix)
#define STORES_ROUNDED(T, suffix, rounding) \
  BUILT_IN void vstore_half##suffix(T value, size_t offset, half* to) { \
    ((ushort*)to)[offset] = __pagecl_to_half(value, rounding); \
  } \
  STORE_HALVES(T, 2, suffix) STORE_HALVES(T, 3, suffix) STORE_HALVES(T, 4, suffix) \
  STORE_HALVES(T, 8, suffix) STORE_HALVES(T, 16, suffix)
#define STORES(T) \
  STORES_ROUNDED(T, , TO_EVEN) STORES_ROUNDED(T, _rte, TO_EVEN) STORES_ROUNDED(T, _rtz, TO_ZERO) \
  STORES_ROUNDED(T, _rtp, UPWARD) STORES_ROUNDED(T, _rtn, DOWNWARD)

STORES(float)
STORES(double)
