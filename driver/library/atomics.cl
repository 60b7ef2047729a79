// clang takes 64 bits for too many on SPIR, and calls a library, unless the operation is a `__sync` built-in.
#include "library.h"

// On the CPU one thread runs a whole work-group, so an operation on local memory needs no lock. It is volatile, which
// keeps the work-items out of SIMD lanes.
#if ON_GPU
#define IN_LOCAL_MEMORY(name, T, updated)
#else
#define IN_LOCAL_MEMORY(name, T, updated) \
  BUILT_IN T name(volatile local T* place, T value) { \
    const T old = *place; \
    *place = updated; \
    return old; \
  }
#endif

#define OPERATION(name, T, atomically, updated) \
  IN_LOCAL_MEMORY(name, T, updated) \
  BUILT_IN T name(volatile T* place, T value) { return atomically(place, value); }

#define EXTREME(name, T, pick) \
  IN_LOCAL_MEMORY(name, T, pick(old, value)) \
  BUILT_IN T name(volatile T* place, T value) { \
    for (T old = *place;;) { \
      const T found = __sync_val_compare_and_swap(place, old, pick(old, value)); \
      if (found == old) return old; \
      old = found; \
    } \
  }

#define STEPS_IN(prefix, T, space) \
  BUILT_IN T prefix##_inc(volatile space T* place) { return prefix##_add(place, (T)1); } \
  BUILT_IN T prefix##_dec(volatile space T* place) { return prefix##_sub(place, (T)1); }
#if ON_GPU
#define STEPS(prefix, T) STEPS_IN(prefix, T, private)
#else
#define STEPS(prefix, T) STEPS_IN(prefix, T, private) STEPS_IN(prefix, T, local)
#endif

// Sums are unsigned, because they wrap around.
#define ATOMICS(prefix, T) \
  OPERATION(prefix##_add, T, __sync_fetch_and_add, (ulong)old + value) \
  OPERATION(prefix##_sub, T, __sync_fetch_and_sub, (ulong)old - value) \
  OPERATION(prefix##_xchg, T, __sync_swap, value) \
  OPERATION(prefix##_and, T, __sync_fetch_and_and, old & value) \
  OPERATION(prefix##_or, T, __sync_fetch_and_or, old | value) \
  OPERATION(prefix##_xor, T, __sync_fetch_and_xor, old ^ value) \
  EXTREME(prefix##_min, T, min) \
  EXTREME(prefix##_max, T, max) \
  STEPS(prefix, T) \
  BUILT_IN T prefix##_cmpxchg(volatile T* place, T expected, T value) { \
    return __sync_val_compare_and_swap(place, expected, value); \
  }

ATOMICS(atomic, int)
ATOMICS(atomic, uint)
ATOMICS(atom, int)
ATOMICS(atom, uint)
ATOMICS(atom, long)
ATOMICS(atom, ulong)

BUILT_IN float atomic_xchg(volatile float* place, float value) {
  return as_float(atomic_xchg((volatile uint*)place, as_uint(value)));
}
