// c = a × b for n × n matrices stored by rows, tuned for a GPU.
// A work-group of SIDE × SIDE work-items computes one tile of c, and takes a and b through local memory in slabs
// that are DEPTH thick. Each work-item keeps QUADS × QUADS blocks of 4 × 4 elements in registers.
#define TILE (SIDE * QUADS * 4)
#define ITEMS (SIDE * SIDE)
#define LOADS (TILE * DEPTH / ITEMS)
#define UNROLLED(i, count) _Pragma("unroll") for (int i = 0; i < (count); i++)

float elementOrZero(global const float* matrix, int n, int row, int column) {
  return row < n && column < n ? matrix[row * n + column] : 0;
}

kernel __attribute__((reqd_work_group_size(SIDE, SIDE, 1)))
void multiply(global const float* restrict a, global const float* restrict b, global float* restrict c, int n) {
  // The slab of a is transposed. Its spare column spreads the transposing writes over the memory banks.
  local float4 slabA[DEPTH][TILE / 4 + 1];
  local float4 slabB[DEPTH][TILE / 4];
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const int item = y * SIDE + x;
  const int top = get_group_id(1) * TILE;
  const int left = get_group_id(0) * TILE;

  float4 sum[QUADS * 4][QUADS] = {{0}};
  float nextA[LOADS];
  float nextB[LOADS];
  // Each round fetches a slab into registers, and hides the wait by multiplying the slab before it.
  for (int start = 0; start < n + DEPTH; start += DEPTH) {
    UNROLLED(i, LOADS) {
      const int at = i * ITEMS + item;
      nextA[i] = elementOrZero(a, n, top + at / DEPTH, start + at % DEPTH);
      nextB[i] = elementOrZero(b, n, start + at / TILE, left + at % TILE);
    }
    if (start > 0) {
      UNROLLED(k, DEPTH) UNROLLED(p, QUADS) UNROLLED(q, QUADS) {
        const float4 fromA = slabA[k][p * SIDE + y];
        const float4 fromB = slabB[k][q * SIDE + x];
        sum[p * 4 + 0][q] += fromA.x * fromB;
        sum[p * 4 + 1][q] += fromA.y * fromB;
        sum[p * 4 + 2][q] += fromA.z * fromB;
        sum[p * 4 + 3][q] += fromA.w * fromB;
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED(i, LOADS) {
      const int at = i * ITEMS + item;
      ((local float*)slabA[at % DEPTH])[at / DEPTH] = nextA[i];
      ((local float*)slabB[at / TILE])[at % TILE] = nextB[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  UNROLLED(r, QUADS * 4) UNROLLED(q, QUADS) {
    const int row = top + (r / 4 * SIDE + y) * 4 + r % 4;
    const int column = left + (q * SIDE + x) * 4;
    const float values[4] = {sum[r][q].x, sum[r][q].y, sum[r][q].z, sum[r][q].w};
    UNROLLED(i, 4) if (row < n && column + i < n) c[row * n + column + i] = values[i];
  }
}
