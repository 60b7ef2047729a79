// NumPy's integer arithmetic for the type T. U is an unsigned type, at least as wide, in which overflow is defined.
// Dividing by 0 gives 0, and the least value divided by -1 gives itself, where a processor would trap.
INLINE T NAME(floorDivide)(T a, T b) {
  if (b == 0) return 0;
  if (SIGNED && b == (T)-1) return -(U)a;
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

INLINE T NAME(remainder)(T a, T b) {
  if (b == 0 || (SIGNED && b == (T)-1)) return 0;
  const T rest = a % b;
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

INLINE T NAME(power)(T base, T exponent) {
  U result = 1;
  for (U square = base; exponent > 0; exponent >>= 1, square *= square) {
    if (exponent & 1) result *= square;
  }
  return result;
}

// OpenCL takes the count of a shift modulo the width, and NumPy does not.
INLINE T NAME(leftShift)(T a, T count) { return (U)count < sizeof(T) * 8 ? (U)a << count : 0; }
INLINE T NAME(rightShift)(T a, T count) { return (U)count < sizeof(T) * 8 ? a >> count : -(a < 0); }
