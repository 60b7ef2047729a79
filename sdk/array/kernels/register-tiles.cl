// The matrix product for a CPU. A work-item keeps a tile of c in vector registers: ROWS rows of VECTORS vectors, each
// of WIDTH elements. A matrix that is narrower than that gets tiles of one vector, or of one element.
#define DEFINE_TILE(name, type, vectors, width, load, store) \
  static inline void name(MATRICES, int m, int n, int depth) { \
    const int top = get_global_id(0) * ROWS; \
    const int first = get_global_id(1) * (vectors * width); \
    /* The last tile slides back inside the matrix, so the inner loop needs no test for the edge. */ \
    const int left = min(first, n - vectors * width); \
    global const T* rows[ROWS]; \
    UNROLLED(r, ROWS) rows[r] = a + (size_t)min(top + r, m - 1) * depth; \
    type sum[ROWS][vectors] = {{0}}; \
    for (size_t k = 0; k < depth; k++) { \
      UNROLLED(v, vectors) { \
        const type fromB = load(v, b + k * n + left); \
        UNROLLED(r, ROWS) sum[r][v] += rows[r][k] * fromB; \
      } \
    } \
    T tile[ROWS][vectors * width]; \
    UNROLLED(r, ROWS) UNROLLED(v, vectors) store(sum[r][v], v, tile[r]); \
    for (int r = 0; r < min(ROWS, m - top); r++) { \
      for (int j = first - left; j < vectors * width; j++) c[(size_t)(top + r) * n + left + j] = tile[r][j]; \
    } \
  }

#define LOAD_ONE(at, from) (from)[at]
#define STORE_ONE(value, at, to) (to)[at] = value
DEFINE_TILE(wideTile, VECTOR(T, WIDTH), VECTORS, WIDTH, VECTOR(vload, WIDTH), VECTOR(vstore, WIDTH))
DEFINE_TILE(narrowTile, VECTOR(T, WIDTH), 1, WIDTH, VECTOR(vload, WIDTH), VECTOR(vstore, WIDTH))
DEFINE_TILE(columnTile, T, 1, 1, LOAD_ONE, STORE_ONE)

kernel void multiply(PRODUCT_PARAMETERS) {
  CHOOSE_MATRICES;
  if (n >= VECTORS * WIDTH) wideTile(a, b, c, m, n, depth);
  else if (n >= WIDTH) narrowTile(a, b, c, m, n, depth);
  else columnTile(a, b, c, m, n, depth);
}
