// Rows and columns count from the corner of the step's block on the diagonal.
#define AT(row, column) matrix[(corner + (row)) * n + corner + (column)]

kernel void factorBlock(global float* matrix, int n, int corner) {
  for (int k = 0; k < BLOCK; k++) {
    for (int row = k + 1; row < BLOCK; row++) {
      const float factor = AT(row, k) /= AT(k, k);
      for (int column = k + 1; column < BLOCK; column++) AT(row, column) -= factor * AT(k, column);
    }
  }
}

// A work-item finds one column of U beside the block, and one row of L below it.
kernel void solveStrips(global float* matrix, int n, int corner) {
  const int mine = BLOCK + get_global_id(0);
  float u[BLOCK];
  float l[BLOCK];
  for (int i = 0; i < BLOCK; i++) {
    float beside = AT(i, mine);
    float below = AT(mine, i);
    for (int k = 0; k < i; k++) {
      beside -= AT(i, k) * u[k];
      below -= l[k] * AT(k, i);
    }
    AT(i, mine) = u[i] = beside;
    AT(mine, i) = l[i] = below / AT(i, i);
  }
}

kernel void updateRest(global float* matrix, int n, int corner) {
  const int column = BLOCK + get_global_id(0) * 16;
  const int row = BLOCK + get_global_id(1);
  float16 product = 0;
#pragma unroll
  for (int k = 0; k < BLOCK; k++) product += AT(row, k) * vload16(0, &AT(k, column));
  vstore16(vload16(0, &AT(row, column)) - product, 0, &AT(row, column));
}
