// The matrix product for a GPU. A work-group computes a tile of c, and each work-item keeps ITEM_ROWS × ITEM_COLUMNS
// sums in registers.
#define ACROSS (TILE_COLUMNS / ITEM_COLUMNS)
#define DOWN (TILE_ROWS / ITEM_ROWS)

kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void multiply(PRODUCT_PARAMETERS) {
  BEGIN_TILE(1);
  const int x = item % ACROSS, y = item / ACROSS;
  PACK sum[ITEM_ROWS][ITEM_COLUMNS / WIDTH] = {{0}};
  // Each round fetches a slab into registers, and hides the wait by multiplying the slab before it.
  for (int start = 0, side = 0; start < depth + DEPTH; start += DEPTH, side ^= 1) {
    FETCH_SLABS(start);
    if (start > 0) {
      UNROLLED(k, DEPTH) UNROLLED(p, ITEM_ROWS / WIDTH) UNROLLED(q, ITEM_COLUMNS / WIDTH) {
        const PACK packA = slabA[side ^ 1][k][p * DOWN + y];
        const T fromA[WIDTH] = UNPACK(packA);
        const PACK fromB = slabB[side ^ 1][k][q * ACROSS + x];
        UNROLLED(r, WIDTH) sum[p * WIDTH + r][q] += fromA[r] * fromB;
      }
    }
    DEPOSIT_SLABS(side);
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  UNROLLED(r, ITEM_ROWS) UNROLLED(q, ITEM_COLUMNS / WIDTH) {
    const int row = top + (r / WIDTH * DOWN + y) * WIDTH + r % WIDTH;
    storePack(c, inC, m, n, row, left + (q * ACROSS + x) * WIDTH, sum[r][q], alpha, beta);
  }
}
