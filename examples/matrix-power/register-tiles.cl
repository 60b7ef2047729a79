// c = a × b for n × n matrices stored by rows, tuned for a CPU.
// A work-item keeps a tile of c in vector registers: ROWS rows of VECTORS × 16 columns. n is at least each side.
#define COLUMNS (VECTORS * 16)

kernel void multiply(global const float* restrict a, global const float* restrict b, global float* restrict c, int n) {
  // The last tile each way slides back inside the matrix, so the inner loop needs no test for the edge.
  const int top = min((int)get_global_id(0) * ROWS, n - ROWS);
  const int left = min((int)get_global_id(1) * COLUMNS, n - COLUMNS);

  float16 sum[ROWS][VECTORS] = {{0}};
  for (size_t k = 0; k < n; k++) {
#pragma unroll
    for (int v = 0; v < VECTORS; v++) {
      const float16 fromB = vload16(v, b + k * n + left);
#pragma unroll
      for (int r = 0; r < ROWS; r++) sum[r][v] += a[(size_t)(top + r) * n + k] * fromB;
    }
  }

  // Where tiles overlap, both write the same values.
#pragma unroll
  for (int r = 0; r < ROWS; r++) {
#pragma unroll
    for (int v = 0; v < VECTORS; v++) vstore16(sum[r][v], v, c + (size_t)(top + r) * n + left);
  }
}
