// The matrix product for a GPU.
// A work-group computes a tile of c, TILE_ROWS × TILE_COLUMNS, and takes a and b through local memory in slabs that
// are DEPTH thick. Each work-item keeps ITEM_ROWS × ITEM_COLUMNS sums in registers. Data moves in packs of 16 bytes,
// which are WIDTH elements.
#define PACK VECTOR(T, WIDTH)
#define GROUP_X (TILE_COLUMNS / ITEM_COLUMNS)
#define GROUP_Y (TILE_ROWS / ITEM_ROWS)
#define ITEMS (GROUP_X * GROUP_Y)
#define TILE_PACKS (TILE_COLUMNS / WIDTH)
#define DEPTH_PACKS (DEPTH / WIDTH)
#define A_LOADS (TILE_ROWS * DEPTH_PACKS / ITEMS)
#define B_LOADS (DEPTH * TILE_PACKS / ITEMS)
#if WIDTH == 4
#define UNPACK(pack) {(pack).x, (pack).y, (pack).z, (pack).w}
#else
#define UNPACK(pack) {(pack).x, (pack).y}
#endif

// WHOLE_PACKS says that the rows' lengths are multiples of WIDTH, so that a pack is one aligned access.
PACK loadPack(global const T* restrict matrix, int rows, int columns, int row, int pack) {
#if WHOLE_PACKS
  return row < rows && pack < columns / WIDTH ? ((global const PACK*)matrix)[row * (columns / WIDTH) + pack] : 0;
#else
  T values[WIDTH];
  UNROLLED(i, WIDTH) values[i] = row < rows && pack * WIDTH + i < columns ? matrix[row * columns + pack * WIDTH + i] : 0;
  return VECTOR(vload, WIDTH)(0, values);
#endif
}

void storePack(global T* restrict matrix, int rows, int columns, int row, int pack, PACK value) {
#if WHOLE_PACKS
  if (row < rows && pack < columns / WIDTH) ((global PACK*)matrix)[row * (columns / WIDTH) + pack] = value;
#else
  const T values[WIDTH] = UNPACK(value);
  UNROLLED(i, WIDTH) if (row < rows && pack * WIDTH + i < columns) matrix[row * columns + pack * WIDTH + i] = values[i];
#endif
}

kernel __attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, 1))) void multiply(PRODUCT_PARAMETERS) {
  // Two of each, so that one is filled while the other is read, with one barrier a round.
  // The slab of a is transposed. Its spare column spreads the transposing writes over the memory banks.
  local PACK slabA[2][DEPTH][TILE_ROWS / WIDTH + 1];
  local PACK slabB[2][DEPTH][TILE_PACKS];
  CHOOSE_MATRICES;
  const int x = get_local_id(0);
  const int y = get_local_id(1);
  const int item = y * GROUP_X + x;
  const int top = get_group_id(1) * TILE_ROWS;
  const int left = get_group_id(0) * TILE_PACKS;

  PACK sum[ITEM_ROWS][ITEM_COLUMNS / WIDTH] = {{0}};
  PACK nextA[A_LOADS];
  PACK nextB[B_LOADS];
  // Each round fetches a slab into registers, and hides the wait by multiplying the slab before it.
  for (int start = 0, side = 0; start < depth + DEPTH; start += DEPTH, side ^= 1) {
    UNROLLED(i, A_LOADS) {
      const int at = i * ITEMS + item;
      nextA[i] = loadPack(a, m, depth, top + at / DEPTH_PACKS, start / WIDTH + at % DEPTH_PACKS);
    }
    UNROLLED(i, B_LOADS) {
      const int at = i * ITEMS + item;
      nextB[i] = loadPack(b, depth, n, start + at / TILE_PACKS, left + at % TILE_PACKS);
    }
    if (start > 0) {
      UNROLLED(k, DEPTH) UNROLLED(p, ITEM_ROWS / WIDTH) UNROLLED(q, ITEM_COLUMNS / WIDTH) {
        const PACK packA = slabA[side ^ 1][k][p * GROUP_Y + y];
        const T fromA[WIDTH] = UNPACK(packA);
        const PACK fromB = slabB[side ^ 1][k][q * GROUP_X + x];
        UNROLLED(r, WIDTH) sum[p * WIDTH + r][q] += fromA[r] * fromB;
      }
    }
    UNROLLED(i, A_LOADS) {
      const int at = i * ITEMS + item;
      const T values[WIDTH] = UNPACK(nextA[i]);
      UNROLLED(k, WIDTH) ((local T*)slabA[side][at % DEPTH_PACKS * WIDTH + k])[at / DEPTH_PACKS] = values[k];
    }
    UNROLLED(i, B_LOADS) {
      const int at = i * ITEMS + item;
      slabB[side][at / TILE_PACKS][at % TILE_PACKS] = nextB[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  UNROLLED(r, ITEM_ROWS) UNROLLED(q, ITEM_COLUMNS / WIDTH) {
    storePack(c, m, n, top + (r / WIDTH * GROUP_Y + y) * WIDTH + r % WIDTH, left + q * GROUP_X + x, sum[r][q]);
  }
}
