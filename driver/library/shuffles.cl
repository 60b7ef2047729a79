// libclc's shuffles test each index against each element, and would be most of the library's size.
#include "library.h"

#define SHUFFLES(T, Index, From, To) \
  BUILT_IN T##To shuffle(T##From x, Index##To mask) { \
    T##To result = 0; \
    EACH_ELEMENT(To) result[i] = x[(uint)mask[i] % From]; \
    return result; \
  } \
  BUILT_IN T##To shuffle2(T##From x, T##From y, Index##To mask) { \
    return (mask & (Index)From) == (Index)0 ? shuffle(x, mask) : shuffle(y, mask); \
  }
#define FROM(T, Index, From) \
  SHUFFLES(T, Index, From, 2) SHUFFLES(T, Index, From, 4) SHUFFLES(T, Index, From, 8) SHUFFLES(T, Index, From, 16)
#define OF_TYPE(T, Index) FROM(T, Index, 2) FROM(T, Index, 4) FROM(T, Index, 8) FROM(T, Index, 16)

OF_TYPE(char, uchar) OF_TYPE(uchar, uchar) OF_TYPE(short, ushort) OF_TYPE(ushort, ushort)
OF_TYPE(int, uint) OF_TYPE(uint, uint) OF_TYPE(float, uint)
OF_TYPE(long, ulong) OF_TYPE(ulong, ulong) OF_TYPE(double, ulong)
