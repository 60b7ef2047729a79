// The functions of floats that LLVM calls for its intrinsics. Only the `native_` functions lead to those intrinsics, so
// WGSL's own functions are good enough.
#include <stdint.h>

#define FROM_SHADER(name, ...) float shader_##name(__VA_ARGS__) __asm__("wgsl." #name);
#define NATIVE(name)       \
  FROM_SHADER(name, float) \
  float name##f(float x) { return shader_##name(x); }

NATIVE(sin)
NATIVE(cos)
NATIVE(exp)
NATIVE(exp2)
NATIVE(log)
NATIVE(log2)
float log10f(float x) { return shader_log2(x) * 0.30102999566F; }

FROM_SHADER(fma, float, float, float)
FROM_SHADER(fuses, void)

/// The translator leaves this for each multiply-add that need not be fused.
float fmaf(float x, float y, float z) { return shader_fma(x, y, z); }

typedef union {
  float real;
  uint32_t bits;
} Float;

static int exponentOf(Float x) { return (int)(x.bits >> 23 & 0xff); }
static int isNormal(Float x) { return exponentOf(x) != 0 && exponentOf(x) != 0xff; }
static uint64_t mantissaOf(Float x) { return (x.bits & 0x7fffff) | 0x800000; }

/// The lowest bit of the result is also set if any bit is lost.
static uint64_t shiftedRight(uint64_t bits, int count) {
  if (count <= 0) return bits;
  return count > 63 ? 1 : bits >> count | (bits << (64 - count) != 0);
}

/// Subnormal numbers count as zero, as they may on this device.
static float fusedInSoftware(Float x, Float y, Float z) {
  if (isNormal(x) && isNormal(y) && exponentOf(z) == 0xff) return z.real;
  if (!isNormal(x) || !isNormal(y) || !isNormal(z)) return shader_fma(x.real, y.real, z.real);
  // Both terms get their leading 1 at bit 60, or the product at bit 61.
  const int excess = exponentOf(x) + exponentOf(y) - 127 - exponentOf(z);
  const uint64_t product = shiftedRight(mantissaOf(x) * mantissaOf(y) << 14, -excess);
  const uint64_t addend = shiftedRight(mantissaOf(z) << 37, excess);
  const int64_t sum = (int64_t)(((x.bits ^ y.bits) >> 31 ? -product : product) + (z.bits >> 31 ? -addend : addend));
  if (sum == 0) return 0;
  const int zeros = __builtin_clzll(sum < 0 ? -sum : sum);
  const uint64_t magnitude = (uint64_t)(sum < 0 ? -sum : sum) << (zeros - 1);
  const int exponent = exponentOf(z) + (excess > 0 ? excess : 0) + 3 - zeros;
  // The leading 1 is now at bit 62. It adds 1 to the exponent, and so does a carry from the rounding.
  const uint32_t rounded = (magnitude + (1ULL << 38) - 1 + (magnitude >> 39 & 1)) >> 39;
  const uint32_t bits = exponent < 1 ? 0 : exponent > 0xfe ? 0x7f800000 : ((exponent - 1) << 23) + rounded;
  return (Float){.bits = bits | (uint32_t)(sum < 0) << 31}.real;
}

/// WGSL's `fma` may round twice, and the driver finds out whether it does.
float __pagecl_fused(float x, float y, float z) {
  return shader_fuses() != 0 ? shader_fma(x, y, z) : fusedInSoftware((Float){x}, (Float){y}, (Float){z});
}
