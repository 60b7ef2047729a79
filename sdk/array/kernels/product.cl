// What the kernels of the matrix product share. They compute c = alpha × a × b + beta × c for a batch of matrices of
// type T: a is m × depth, and b is depth × n. The third dimension of the range counts the batch, and `parts` shares of
// the depth for each. Every share has a matrix of its own in c.
#pragma OPENCL FP_CONTRACT ON
#ifndef UNROLLED
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)
#endif
#define PASTE(a, b) a##b
#define VECTOR(type, width) PASTE(type, width)
#define CEIL_DIVIDE(count, each) (((count) + (each)-1) / (each))

// A matrix's place is an int4.
#define OFFSET s0
#define ROW s1
#define COLUMN s2
#define BATCH s3

#define MATRICES global const T *restrict a, global const T *restrict b, global T *restrict c
#if SQUARE
#define PRODUCT_PARAMETERS MATRICES, int n
#define DECLARE_CONSTANTS                                    \
  const int m = n, parts = 1, share = n;                     \
  int depth = n;                                             \
  const int4 inA = (int4)(0, n, 1, 0), inB = inA, inC = inA; \
  const T alpha = 1, beta = 0
#else
#define PRODUCT_PARAMETERS \
  MATRICES, int m, int n, int depth, int parts, int share, int4 inA, int4 inB, int4 inC, T alpha, T beta
#define DECLARE_CONSTANTS
#endif

// Moves a, b and c to the first elements of share number `z`, and makes `depth` that share's.
#define CHOOSE_MATRICES(z)                                                      \
  a += inA.OFFSET + (z) / parts * inA.BATCH + (z) % parts * share * inA.COLUMN; \
  b += inB.OFFSET + (z) / parts * inB.BATCH + (z) % parts * share * inB.ROW;    \
  c += inC.OFFSET + (z)*inC.BATCH;                                              \
  depth = min(share, depth - (z) % parts * share)

// With a factor of 0, what c held is not read, since it may be NaN.
#define UPDATE(element, sum, factor) element = (factor) == 0 ? alpha * (sum) : alpha * (sum) + (factor) * (element)
