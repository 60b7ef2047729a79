// The vectors of a matrix of order n, in tiles of LANES rows, within which the columns lie one after another.
// A work-item has WIDTH rows, as the vector type V. Rows do not depend on each other.
#define ITEMS (LANES / WIDTH)
#define AHEAD 8
#define COLUMN(k) z[(k)*ITEMS]

kernel void identity(global R* z, int n) {
  const int row = get_global_id(0);
  if (row < n) z[(row / LANES * n + row) * LANES + row % LANES] = 1;
}

// Stores one of two rotated neighbours, and gives the other.
INLINE V turn(global V* place, V x, V y, R2 by) {
#pragma OPENCL FP_CONTRACT ON
  *place = by.x * x + by.y * y;
  return -by.y * x + by.x * y;
}

// Applies the rotations that decompose.cpp's `sweep` has written down.
kernel void rotateColumns(global V* restrict z, int n, global const int2* restrict spans,
                          global const R2* restrict rotations) {
  z += get_global_id(0) / ITEMS * n * ITEMS + get_global_id(0) % ITEMS;
  for (int2 span = *spans; span.y > 0; span = *++spans) {
    V carried = COLUMN(span.x);
    int k = span.x;
    // Loading ahead hides a GPU's wait for memory.
    for (; k + AHEAD <= span.y; k += AHEAD, rotations += AHEAD) {
      V next[AHEAD];
      R2 by[AHEAD];
      UNROLLED(i, AHEAD) {
        next[i] = COLUMN(k + i + 1);
        by[i] = rotations[i];
      }
      UNROLLED(i, AHEAD) carried = turn(&COLUMN(k + i), carried, next[i], by[i]);
    }
    for (; k < span.y; k++) carried = turn(&COLUMN(k), carried, COLUMN(k + 1), *rotations++);
    COLUMN(k) = carried;
  }
}

// Row i of `out` becomes the column `order[i].x` times the sign `order[i].y`, or times 1 without `signs`.
kernel void arrange(global R* out, global const R* z, int n, global const int2* order, int signs) {
  if (get_global_id(0) >= n * n) return;
  const int2 source = order[get_global_id(0) / n];
  const int row = get_global_id(0) % n;
  out[get_global_id(0)] = z[(row / LANES * n + source.x) * LANES + row % LANES] * (signs ? source.y : 1);
}
