// Gaussian elimination with partial pivoting on a batch of matrices [A | B], each of n rows and `width` columns.
// It leaves A's LU factors in A's place and L⁻¹PB in B's.
#define MATRIX(batch) (matrices + (batch) * n * width)

// One work-group for each matrix swaps the best row into place k, and turns the column below it into multipliers.
kernel IN_GROUPS_OF(SEARCHERS) void pivot(global T* matrices, int n, int width, int k) {
  local R sizes[SEARCHERS];
  local int rows[SEARCHERS];
  global T* a = MATRIX(get_group_id(0));
  const int item = get_local_id(0);
  R largest = -1;
  int best = k;
  for (int row = k + item; row < n; row += SEARCHERS) {
    const T value = a[row * width + k];
    const R size = isnan(SIZE(value)) ? INFINITY : SIZE(value);
    if (size > largest) {
      largest = size;
      best = row;
    }
  }
  sizes[item] = largest;
  rows[item] = best;
  SYNCHRONISE(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  for (int other = 0; other < SEARCHERS; other++) {
    if (sizes[other] > largest || (sizes[other] == largest && rows[other] < best)) {
      largest = sizes[other];
      best = rows[other];
    }
  }
  for (int column = item; column < width; column += SEARCHERS) {
    const T upper = a[k * width + column];
    a[k * width + column] = a[best * width + column];
    a[best * width + column] = upper;
  }
  SYNCHRONISE(CLK_GLOBAL_MEM_FENCE);
  for (int row = k + 1 + item; row < n; row += SEARCHERS) a[row * width + k] = DIVIDE(a[row * width + k], a[k * width + k]);
}

// `lanes` work-items share a row.
#define LOCATE_ROW(rows) \
  if (get_global_id(0) / lanes >= batches * (rows)) return; \
  const int lane = get_global_id(0) % lanes; \
  const int batch = get_global_id(0) / lanes / (rows); \
  const int nth = get_global_id(0) / lanes % (rows); \
  global T* a = MATRIX(batch)

INLINE void subtractRow(global T* restrict row, global const T* restrict other, T factor, int from, int end, int lanes) {
  for (int column = from; column < end; column += FOR_CPU ? 1 : lanes) row[column] -= MULTIPLY(factor, other[column]);
}

kernel void eliminate(global T* matrices, int n, int width, int k, int batches, int lanes) {
  LOCATE_ROW(n - k - 1);
  global T* row = a + (k + 1 + nth) * width;
  subtractRow(row, a + k * width, row[k], k + 1 + lane, width, lanes);
}

// Takes unknown k out of the rows above it. Row k itself is left to be divided by its pivot.
kernel void substitute(global T* matrices, int n, int width, int k, int batches, int lanes) {
  LOCATE_ROW(k);
  global T* row = a + nth * width;
  subtractRow(row, a + k * width, DIVIDE(row[k], a[k * width + k]), n + lane, width, lanes);
}
