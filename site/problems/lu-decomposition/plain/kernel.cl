kernel void eliminate(global float* matrix, int n, int pivot) {
  global const float* pivotRow = matrix + pivot * n;
  for (int r = pivot + 1 + get_global_id(0); r < n; r += get_global_size(0)) {
    global float* row = matrix + r * n;
    const float factor = row[pivot] / pivotRow[pivot];
    row[pivot] = factor;
    for (int column = pivot + 1; column < n; column++) row[column] -= factor * pivotRow[column];
  }
}
