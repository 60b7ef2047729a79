// The matrix product for a CPU. A work-item computes a block of c, whose size follows from the range. It copies a strip
// of b, DEPTH long, to where the first cache holds it, and passes all its rows of a along that. The sums of ROWS rows
// and up to VECTORS vectors, each of WIDTH elements, stay in registers.
#define PACK VECTOR(T, WIDTH)
#define LOAD_PACK VECTOR(vload, WIDTH)
#define STORE_PACK VECTOR(vstore, WIDTH)

#define DEFINE_STRIP(name, vectors)                                                                                    \
  static inline void name(MATRICES, int rows, int columns, int depth, int4 inA, int4 inB, int4 inC, T alpha, T beta) { \
    PACK strip[DEPTH][vectors];                                                                                        \
    const bool isWhole = columns == vectors * WIDTH;                                                                   \
    if (isWhole && inB.COLUMN == 1) {                                                                                  \
      for (int k = 0; k < depth; k++) UNROLLED(v, vectors) strip[k][v] = LOAD_PACK(v, b + k * inB.ROW);                \
    } else {                                                                                                           \
      for (int k = 0; k < depth; k++) UNROLLED(v, vectors) strip[k][v] = 0;                                            \
      for (int j = 0; j < columns; j++) {                                                                              \
        _Pragma("clang loop vectorize(disable)") for (int k = 0; k < depth; k++) {                                     \
          ((T*)strip[k])[j] = b[k * inB.ROW + j * inB.COLUMN];                                                         \
        }                                                                                                              \
      }                                                                                                                \
    }                                                                                                                  \
    for (int top = 0; top < rows; top += ROWS) {                                                                       \
      global const T* from[ROWS];                                                                                      \
      UNROLLED(r, ROWS) from[r] = a + min(top + r, rows - 1) * inA.ROW;                                                \
      PACK sum[ROWS][vectors] = {{0}};                                                                                 \
      ptrdiff_t at = 0;                                                                                                \
      for (int k = 0; k < depth; k++, at += inA.COLUMN) {                                                              \
        UNROLLED(r, ROWS) UNROLLED(v, vectors) sum[r][v] += from[r][at] * strip[k][v];                                 \
      }                                                                                                                \
      global T* to = c + top * inC.ROW;                                                                                \
      if (isWhole && inC.COLUMN == 1 && top + ROWS <= rows) {                                                          \
        UNROLLED(r, ROWS) UNROLLED(v, vectors) {                                                                       \
          const PACK scaled = alpha * sum[r][v];                                                                       \
          STORE_PACK(beta == 0 ? scaled : scaled + beta * LOAD_PACK(v, to + r * inC.ROW), v, to + r * inC.ROW);        \
        }                                                                                                              \
        continue;                                                                                                      \
      }                                                                                                                \
      PACK tile[ROWS][vectors];                                                                                        \
      UNROLLED(r, ROWS) UNROLLED(v, vectors) tile[r][v] = sum[r][v];                                                   \
      for (int r = 0; r < min(ROWS, rows - top); r++) {                                                                \
        for (int j = 0; j < columns; j++) UPDATE(to[r * inC.ROW + j * inC.COLUMN], ((T*)tile[r])[j], beta);            \
      }                                                                                                                \
    }                                                                                                                  \
  }

DEFINE_STRIP(wideStrip, VECTORS)
DEFINE_STRIP(narrowStrip, 1)

kernel void multiply(PRODUCT_PARAMETERS) {
  DECLARE_CONSTANTS;
  CHOOSE_MATRICES((int)get_global_id(2));
  const int height = CEIL_DIVIDE(m, (int)get_global_size(0) * ROWS) * ROWS;
  const int width = CEIL_DIVIDE(n, (int)get_global_size(1) * VECTORS * WIDTH) * VECTORS * WIDTH;
  const int top = get_global_id(0) * height;
  const int rows = min(height, m - top);
  const int right = min(n, ((int)get_global_id(1) + 1) * width);
  for (int start = 0; rows > 0 && (start == 0 || start < depth); start += DEPTH) {
    for (int left = get_global_id(1) * width, columns; left < right; left += columns) {
      const bool isWide = 2 * (right - left) > VECTORS * WIDTH;
      columns = min(right - left, isWide ? VECTORS * WIDTH : WIDTH);
#define STRIP_ARGUMENTS                                                                                             \
  a + top *inA.ROW + start *inA.COLUMN, b + start *inB.ROW + left *inB.COLUMN, c + top *inC.ROW + left *inC.COLUMN, \
      rows, columns, min(DEPTH, depth - start), inA, inB, inC, alpha, start == 0 ? beta : 1
      if (isWide)
        wideStrip(STRIP_ARGUMENTS);
      else
        narrowStrip(STRIP_ARGUMENTS);
    }
  }
}
