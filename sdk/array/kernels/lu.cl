// The steps of LU decomposition with partial pivoting that are no matrix product, for a batch of matrices of type T.
// A matrix's place is an int4 of its offset and its strides, for a row, a column and the batch. No step takes more than
// BLOCK rows or columns.
#pragma OPENCL FP_CONTRACT ON
#define FIND(matrix, place, batch) matrix += place.s0 + (batch)*place.s3
#define AT(matrix, place, row, column) matrix[(row)*place.s1 + (column)*place.s2]
#define WEIGHT(value) (isnan(SIZE(value)) ? INFINITY : SIZE(value))
#define PANEL_PARAMETERS global T *a, int4 inA, global int *pivots, int batches, int n, int first, int width

// A panel is the columns from `first` to `first` + `width`, from row `first` down. Each column in turn takes in those
// before it, swaps its best row into place, and completes that row. As in LAPACK, a pivot of 0 divides nothing.
#define PANEL(row, column) a[(first + (row)) * ROW_STRIDE + (first + (column)) * inA.s2]
#define SWAP_ROWS(column)                 \
  const T upper = PANEL(j, column);       \
  PANEL(j, column) = PANEL(best, column); \
  PANEL(best, column) = upper

// Matrices are stored by columns, but on a GPU small ones are interleaved.
#define ROW_STRIDE (FOR_CPU ? 1 : inA.s1)

kernel void factorAlone(PANEL_PARAMETERS) {
  if (get_global_id(0) >= batches) return;
  FIND(a, inA, get_global_id(0));
  const int rows = n - first;
  for (int j = 0; j < width; j++) {
    int k = 0;
    for (; k + 4 <= j; k += 4) {
      const T factors[] = {PANEL(k, j), PANEL(k + 1, j), PANEL(k + 2, j), PANEL(k + 3, j)};
      for (int row = j; row < rows; row++) {
        T value = PANEL(row, j);
        UNROLLED(i, 4) value -= MULTIPLY(PANEL(row, k + i), factors[i]);
        PANEL(row, j) = value;
      }
    }
    for (; k < j; k++) {
      const T factor = PANEL(k, j);
      for (int row = j; row < rows; row++) PANEL(row, j) -= MULTIPLY(PANEL(row, k), factor);
    }
    R largest = -1;
    int best = j;
    for (int row = j; row < rows; row++) {
      const R weight = WEIGHT(PANEL(row, j));
      best = weight > largest ? row : best;
      largest = weight > largest ? weight : largest;
    }
    pivots[get_global_id(0) * n + first + j] = first + best;
    for (int column = 0; column < width; column++) {
      SWAP_ROWS(column);
    }
    for (int column = j + 1; column < width; column++) {
      T value = PANEL(j, column);
      for (k = 0; k < j; k++) value -= MULTIPLY(PANEL(j, k), PANEL(k, column));
      PANEL(j, column) = value;
    }
    const T pivot = PANEL(j, j);
    for (int row = j + 1; largest > 0 && row < rows; row++) PANEL(row, j) = DIVIDE(PANEL(row, j), pivot);
  }
}

#if !FOR_CPU
// A work-group takes a panel. Each work-item has every GROUP-th row, and keeps the loads of ROWS of them in flight.
#define ROWS (64 / (int)sizeof(T))
kernel IN_GROUPS_OF(GROUP) void factorTogether(PANEL_PARAMETERS) {
  local T upper[BLOCK][BLOCK], pivotRow[BLOCK];
  local R weights[GROUP];
  local int places[GROUP];
  FIND(a, inA, get_group_id(0));
  const int item = get_local_id(0), rows = n - first;
  T pivot = ONE;
  for (int j = 0; j <= width; j++) {
    // The column before is divided by its pivot on the way, which saves a pass.
    R largest = -1;
    int best = j;
    for (int top = j + item; top < rows; top += ROWS * GROUP) {
      T values[ROWS], before[ROWS];
#define OWN_ROW(i) (top + i * GROUP < rows ? top + i * GROUP : top)
      UNROLLED(i, ROWS) values[i] = PANEL(OWN_ROW(i), min(j, width - 1));
      UNROLLED(i, ROWS) before[i] = PANEL(OWN_ROW(i), max(j - 1, 0));
      const int done = j < width ? j - 1 : 0;
      for (int start = 0; start < done; start += 8) {
        T left[8][ROWS];
        UNROLLED(k, 8) UNROLLED(i, ROWS) left[k][i] = PANEL(OWN_ROW(i), min(start + k, done - 1));
        UNROLLED(k, 8) UNROLLED(i, ROWS) if (start + k < done) values[i] -= MULTIPLY(left[k][i], upper[start + k][j]);
      }
      UNROLLED(i, ROWS) {
        const int row = top + i * GROUP;
        if (row < rows && j > 0) {
          const T multiplier = DIVIDE(before[i], pivot);
          PANEL(row, j - 1) = multiplier;
          if (j < width) PANEL(row, j) = values[i] -= MULTIPLY(multiplier, upper[j - 1][j]);
        }
        if (row < rows && WEIGHT(values[i]) > largest) {
          largest = WEIGHT(values[i]);
          best = row;
        }
      }
    }
    if (j == width) break;
#define MEET(other)                                                                      \
  if (weights[other] > largest || (weights[other] == largest && places[other] < best)) { \
    largest = weights[other];                                                            \
    best = places[other];                                                                \
  }
    weights[item] = largest;
    places[item] = best;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item < 16) {
      UNROLLED(i, GROUP / 16) MEET(i * 16 + item);
      weights[item] = largest;
      places[item] = best;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < width) {
      UNROLLED(i, 16) MEET(i);
      pivotRow[item] = PANEL(best, item);
      SWAP_ROWS(item);
      if (item == 0) pivots[get_group_id(0) * n + first + j] = first + best;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    pivot = SIZE(pivotRow[j]) == 0 ? ONE : pivotRow[j];
    if (item > j && item < width) {
      T value = pivotRow[item];
      for (int k = 0; k < j; k++) value -= MULTIPLY(pivotRow[k], upper[k][item]);
      PANEL(j, item) = upper[j][item] = value;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
#endif

// Makes a panel's swaps in all other of the `columns` columns. A work-item takes one column.
kernel void swapRows(PANEL_PARAMETERS, int columns) {
  const int batch = get_global_id(0) % batches, other = get_global_id(0) / batches;
  if (other >= columns - width) return;
  FIND(a, inA, batch);
  const int column = other < first ? other - first : other - first + width;
  for (int j = 0; j < width; j++) {
    const int best = pivots[batch * n + first + j] - first;
    SWAP_ROWS(column);
  }
}

// Overwrites b, which has `n` rows, with the solution of a lower triangular system. A work-item takes one column.
#define SUBSTITUTE_PARAMETERS \
  global const T *a, int4 inA, global T *b, int4 inB, int batches, int n, int columns, int unit

kernel void substituteAlone(SUBSTITUTE_PARAMETERS) {
  const int batch = get_global_id(0) % batches, column = get_global_id(0) / batches;
  if (column >= columns) return;
  FIND(a, inA, batch);
  FIND(b, inB, batch);
  T x[BLOCK];
  for (int row = 0; row < n; row++) x[row] = AT(b, inB, row, column);
  // Four rows go together, since each one's sum must wait for its last step.
  for (int top = 0; top < n; top += 4) {
    T sums[4];
    UNROLLED(i, 4) sums[i] = x[min(top + i, n - 1)];
    for (int k = 0; k < top; k++) UNROLLED(i, 4) sums[i] -= MULTIPLY(AT(a, inA, min(top + i, n - 1), k), x[k]);
    UNROLLED(i, 4) {
      if (top + i >= n) break;
      UNROLLED(k, i) sums[i] -= MULTIPLY(AT(a, inA, top + i, top + k), sums[k]);
      if (!unit) sums[i] = DIVIDE(sums[i], AT(a, inA, top + i, top + i));
      AT(b, inB, top + i, column) = x[top + i] = sums[i];
    }
  }
}

#if !FOR_CPU
// A work-group takes up to GROUP columns of one matrix, and keeps the triangle in local memory.
kernel IN_GROUPS_OF(GROUP) void substituteTogether(SUBSTITUTE_PARAMETERS) {
  local T triangle[BLOCK][BLOCK];
  const int batch = get_group_id(0) % batches, column = get_group_id(0) / batches * GROUP + get_local_id(0);
  FIND(a, inA, batch);
  FIND(b, inB, batch);
  UNROLLED(i, BLOCK * BLOCK / GROUP) {
    const int row = (i * GROUP + get_local_id(0)) % BLOCK, k = (i * GROUP + get_local_id(0)) / BLOCK;
    triangle[k][row] = AT(a, inA, min(row, n - 1), min(k, n - 1));
  }
  T x[BLOCK];
  UNROLLED(row, BLOCK) x[row] = AT(b, inB, min(row, n - 1), min(column, columns - 1));
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  // The unknowns move up by one place in each round, so they stay in registers though the rounds are not unrolled.
  for (int k = 0; k < n && column < columns; k++) {
    const T known = unit ? x[0] : DIVIDE(x[0], triangle[k][k]);
    UNROLLED(row, BLOCK - 1) x[row] = x[row + 1] - MULTIPLY(triangle[k][min(k + row + 1, BLOCK - 1)], known);
    AT(b, inB, k, column) = known;
  }
}
#endif
