// The matrix product of doubles on NVIDIA's tensor cores. A warp keeps the sums of ITEM_ROWS × ITEM_COLUMNS, in squares
// of
// 16. One instruction multiplies 16 × 4 by 4 × 8. Which rows and columns those are is ours to choose, so a lane takes
// adjacent ones, which it loads as one pack.
#define DOWN (ITEM_ROWS / 16)
#define ACROSS (ITEM_COLUMNS / 16)
#define STEPS (DEPTH / 4)

#define MULTIPLY_ADD(sum, fromA, fromB)                                                                               \
  asm volatile("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};" \
               : "+d"(sum[0]), "+d"(sum[1]), "+d"(sum[2]), "+d"(sum[3])                                               \
               : "d"(fromA.x), "d"(fromA.y), "d"(fromB))

#define LOAD_FRAGMENTS(side, step)                                                                           \
  UNROLLED(p, DOWN) fromA[(step) % 2][p] = slabA[side][(step)*4 + lane % 4][warpTop / 2 + p * 8 + lane / 4]; \
  UNROLLED(q, ACROSS) fromB[(step) % 2][q] = slabB[side][(step)*4 + lane % 4][warpLeft / 2 + q * 8 + lane / 4]

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void multiply(PRODUCT_PARAMETERS) {
  BEGIN_TILE(2);
  const int lane = item % 32;
  const int warpTop = item / 32 / (TILE_COLUMNS / ITEM_COLUMNS) * ITEM_ROWS;
  const int warpLeft = item / 32 % (TILE_COLUMNS / ITEM_COLUMNS) * ITEM_COLUMNS;
  double sum[DOWN][ACROSS][2][4] = {{{{0}}}};
  PACK fromA[2][DOWN], fromB[2][ACROSS];
  FETCH_SLABS(0);
  DEPOSIT_SLABS(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  FETCH_SLABS(DEPTH);
  LOAD_FRAGMENTS(0, 0);
  // Each step loads the fragments of the next, so the tensor cores have work while the warps pass the barrier.
  for (int start = 0, side = 0; start < depth; start += DEPTH, side ^= 1) {
    UNROLLED(step, STEPS) {
      if (step < STEPS - 1) {
        LOAD_FRAGMENTS(side, step + 1);
      } else {
        DEPOSIT_SLABS(side ^ 1);
        barrier(CLK_LOCAL_MEM_FENCE);
        FETCH_SLABS(start + 2 * DEPTH);
        LOAD_FRAGMENTS(side ^ 1, 0);
      }
      UNROLLED(p, DOWN) UNROLLED(q, ACROSS) {
        MULTIPLY_ADD(sum[p][q][0], fromA[step % 2][p], fromB[step % 2][q].x);
        MULTIPLY_ADD(sum[p][q][1], fromA[step % 2][p], fromB[step % 2][q].y);
      }
    }
  }

  UNROLLED(p, DOWN) UNROLLED(q, ACROSS) UNROLLED(j, 4) {
    const int row = top + warpTop + p * 16 + lane / 4 * 2 + j / 2;
    const int column = left + warpLeft + q * 16 + lane % 4 * 4 + j % 2 * 2;
    storePack(c, inC, m, n, row, column, (PACK)(sum[p][q][0][j], sum[p][q][1][j]), alpha, beta);
  }
}
