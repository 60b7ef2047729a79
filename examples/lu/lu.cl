// Step k of an LU decomposition in place: U grows on and above the diagonal, and L below it.

// One work-group finds the largest element of column k, from the diagonal down, and swaps its row with row k.
kernel void pivot(global float* a, global int* order, int n, int k, local int* best) {
  const int item = get_local_id(0);
  const int items = get_local_size(0);
  int mine = k;
  for (int row = k + item; row < n; row += items) {
    if (fabs(a[row * n + k]) > fabs(a[mine * n + k])) mine = row;
  }
  best[item] = mine;
  for (int step = items / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < step && fabs(a[best[item + step] * n + k]) > fabs(a[best[item] * n + k])) best[item] = best[item + step];
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  const int other = best[0];
  for (int column = item; column < n; column += items) {
    const float held = a[k * n + column];
    a[k * n + column] = a[other * n + column];
    a[other * n + column] = held;
  }
  if (item == 0) {
    const int held = order[k];
    order[k] = order[other];
    order[other] = held;
  }
}

// Column k below the diagonal becomes a column of L.
kernel void divide(global float* a, int n, int k) {
  const int row = k + 1 + get_global_id(0);
  if (row < n) a[row * n + k] /= a[k * n + k];
}

// Each later row loses its multiple of row k.
kernel void eliminate(global float* a, int n, int k) {
  const int column = k + 1 + get_global_id(0);
  const int row = k + 1 + get_global_id(1);
  if (column < n) a[row * n + column] -= a[row * n + k] * a[k * n + column];
}
