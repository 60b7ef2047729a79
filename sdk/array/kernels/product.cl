// What the two kernels of the matrix product share. They compute c = a × b for a batch of matrices of type T, stored by
// rows: a is m × depth, and b is depth × n. The third dimension of the range is the batch.
#pragma OPENCL FP_CONTRACT ON
#ifndef UNROLLED
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)
#endif
#define PASTE(a, b) a##b
#define VECTOR(type, width) PASTE(type, width)

#define MATRICES global const T* restrict a, global const T* restrict b, global T* restrict c
#if SQUARE
#define PRODUCT_PARAMETERS MATRICES, int n
#define CHOOSE_MATRICES const int m = n, depth = n
#else
// A stride of 0 uses one matrix for the whole batch.
#define PRODUCT_PARAMETERS MATRICES, int n, int m, int depth, int strideA, int strideB
#define CHOOSE_MATRICES \
  a += get_global_id(2) * strideA; \
  b += get_global_id(2) * strideB; \
  c += get_global_id(2) * m * n
#endif
