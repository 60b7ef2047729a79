// How a GPU's work-group of ITEMS takes a and b through local memory, in slabs that are DEPTH thick. A slab is stored
// by depth, and its other axis runs over the TILE_ROWS rows of a or the TILE_COLUMNS columns of b. Data moves in packs
// of 16 bytes, which are WIDTH elements that lie along the depth if X_DEEP, and otherwise across it. X_WHOLE says that
// each pack of that matrix is one aligned access.
#define PACK VECTOR(T, WIDTH)
#define A_LOADS (TILE_ROWS * DEPTH / WIDTH / ITEMS)
#define B_LOADS (TILE_COLUMNS * DEPTH / WIDTH / ITEMS)
#if WIDTH == 4
#define UNPACK(pack) \
  { (pack).x, (pack).y, (pack).z, (pack).w }
#else
#define UNPACK(pack) \
  { (pack).x, (pack).y }
#endif

// Where a slab's pack number `at` starts.
#define DEPTH_OF(at, tile, deep) (deep ? (at) % (DEPTH / WIDTH) * WIDTH : (at) / (tile / WIDTH))
#define LINE_OF(at, tile, deep) (deep ? (at) / (DEPTH / WIDTH) : (at) % (tile / WIDTH) * WIDTH)

// `lines` and `depth` are how much of the matrix is left from `first` on. What lies beyond them is 0.
static inline PACK loadPack(global const T* restrict first, int line, int k, int lines, int depth, int lineStride,
                            int depthStride, bool deep, bool whole) {
  if (whole) {
    global const T* from = first + (deep ? line * lineStride + k : line + k * depthStride);
    return line < lines && k < depth ? *(global const PACK*)from : 0;
  }
  T values[WIDTH];
  UNROLLED(i, WIDTH) {
    const int ownLine = line + (deep ? 0 : i), ownK = k + (deep ? i : 0);
    values[i] = ownLine < lines && ownK < depth ? first[ownLine * lineStride + ownK * depthStride] : 0;
  }
  return VECTOR(vload, WIDTH)(0, values);
}

#define FETCH(next, loads, first, tile, lines, lineStride, depthStride, deep, whole, start)                   \
  UNROLLED(i, loads) {                                                                                        \
    const int at = i * ITEMS + item;                                                                          \
    next[i] = loadPack(first + (start)*depthStride, LINE_OF(at, tile, deep), DEPTH_OF(at, tile, deep), lines, \
                       depth - (start), lineStride, depthStride, deep, whole);                                \
  }

#define DEPOSIT(next, loads, slab, tile, deep)                                                          \
  UNROLLED(i, loads) {                                                                                  \
    const int line = LINE_OF(i * ITEMS + item, tile, deep), k = DEPTH_OF(i * ITEMS + item, tile, deep); \
    const T values[WIDTH] = UNPACK(next[i]);                                                            \
    if (deep)                                                                                           \
      UNROLLED(j, WIDTH)((local T*)slab[k + j])[line] = values[j];                                      \
    else                                                                                                \
      slab[k][line / WIDTH] = next[i];                                                                  \
  }

// There are two slabs of each matrix, so that one is filled while the other is read, with one barrier a round. The
// spare packs spread the accesses over the memory banks.
#define BEGIN_TILE(spare)                                                             \
  local PACK slabA[2][DEPTH][TILE_ROWS / WIDTH + spare];                              \
  local PACK slabB[2][DEPTH][TILE_COLUMNS / WIDTH + spare];                           \
  DECLARE_CONSTANTS;                                                                  \
  CHOOSE_MATRICES((int)get_group_id(2));                                              \
  const int item = get_local_id(0);                                                   \
  const int top = get_group_id(1) * TILE_ROWS, left = get_group_id(0) * TILE_COLUMNS; \
  PACK nextA[A_LOADS], nextB[B_LOADS]

#define FETCH_SLABS(start)                                                                                  \
  FETCH(nextA, A_LOADS, a + top * inA.ROW, TILE_ROWS, m - top, inA.ROW, inA.COLUMN, A_DEEP, A_WHOLE, start) \
  FETCH(nextB, B_LOADS, b + left * inB.COLUMN, TILE_COLUMNS, n - left, inB.COLUMN, inB.ROW, B_DEEP, B_WHOLE, start)

#define DEPOSIT_SLABS(side)                               \
  DEPOSIT(nextA, A_LOADS, slabA[side], TILE_ROWS, A_DEEP) \
  DEPOSIT(nextB, B_LOADS, slabB[side], TILE_COLUMNS, B_DEEP)

static inline void storePack(global T* restrict c, int4 inC, int m, int n, int row, int column, PACK sum, T alpha,
                             T beta) {
#if C_WHOLE
  if (row < m && column < n) UPDATE(*(global PACK*)(c + row * inC.ROW + column), sum, beta);
#else
  const T values[WIDTH] = UNPACK(sum);
  UNROLLED(i, WIDTH)
  if (row < m && column + i < n) UPDATE(c[row * inC.ROW + (column + i) * inC.COLUMN], values[i], beta);
#endif
}
